//! What a view shows: a tree of nodes, each a set of [`components`](crate::components).

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use crate::codec::{Reader, Value};
use crate::Fault;

/// Why there is no scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// The viewer is not one of the players.
    NoViewer,
    /// The view has faulted, which fails only this call, or the game has.
    Fault(Fault),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoViewer => f.pad("the viewer is not one of the players"),
            Self::Fault(fault) => fault.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

/// A tree of nodes.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Scene {
    bytes: Vec<u8>,
    /// Where each node starts.
    starts: Vec<usize>,
    /// For each node, the index that follows its last descendant.
    ends: Vec<usize>,
}

impl Scene {
    /// How many nodes it has.
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The node with an index.
    pub fn get(&self, index: usize) -> Option<Node<'_>> {
        self.iter().nth(index)
    }

    /// Every node, in the view's order: each before its children.
    pub fn iter(&self) -> Nodes<'_> {
        Nodes::new(&self.bytes, &self.starts)
    }

    /// The nodes that have no parent, in order.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        self.siblings(0, self.len())
    }

    /// The children of one of the scene's nodes, in order.
    pub fn children(&self, parent: Node<'_>) -> impl Iterator<Item = Node<'_>> {
        let end = self.ends.get(parent.index).copied();
        self.siblings(parent.index + 1, end.unwrap_or(0))
    }

    /// Searches the nodes for the one with a path.
    pub fn find(&self, path: &str) -> Option<Node<'_>> {
        self.iter().find(|node| node.path == path.as_bytes())
    }

    fn siblings(&self, mut next: usize, end: usize) -> impl Iterator<Item = Node<'_>> {
        core::iter::from_fn(move || {
            let node = self.get(next).filter(|_| next < end)?;
            next = self.ends[next];
            Some(node)
        })
    }

    pub(crate) fn read(&mut self, bytes: &[u8]) {
        bytes.clone_into(&mut self.bytes);
        mark(bytes, &mut Reader(bytes), &mut self.starts, Node::read);
        self.ends.clear();
        self.ends.extend(1..=self.starts.len());
        for node in Nodes::new(bytes, &self.starts).rev() {
            if let Some(parent) = node.parent() {
                self.ends[parent] = self.ends[parent].max(self.ends[node.index]);
            }
        }
    }
}

impl<'a> IntoIterator for &'a Scene {
    type Item = Node<'a>;
    type IntoIter = Nodes<'a>;

    fn into_iter(self) -> Nodes<'a> {
        self.iter()
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}

/// What leads from one scene to the next, whose nodes are matched by path.
///
/// Taking the removed and the changed nodes out of the old list, and inserting
/// the added and the changed ones by rising index, gives the new list.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Patch {
    bytes: Vec<u8>,
    removed: Vec<usize>,
    added: Vec<usize>,
    changed: Vec<usize>,
}

impl Patch {
    /// The paths of the nodes that have gone, in their old order.
    pub fn removed(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.removed
            .iter()
            .map(|&at| Reader(&self.bytes[at..]).text())
    }

    /// The nodes that are new, in order.
    pub fn added(&self) -> Nodes<'_> {
        Nodes::new(&self.bytes, &self.added)
    }

    /// The nodes that differ or have moved, whole and in order.
    pub fn changed(&self) -> Nodes<'_> {
        Nodes::new(&self.bytes, &self.changed)
    }

    /// Whether the two scenes are the same.
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty() && self.changed.is_empty()
    }

    pub(crate) fn read(&mut self, bytes: &[u8]) {
        bytes.clone_into(&mut self.bytes);
        let from = &mut Reader(bytes);
        mark(bytes, from, &mut self.removed, Reader::run);
        mark(bytes, from, &mut self.added, Node::read);
        mark(bytes, from, &mut self.changed, Node::read);
    }
}

impl fmt::Debug for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patch")
            .field("removed", &self.removed().collect::<Vec<_>>())
            .field("added", &self.added())
            .field("changed", &self.changed())
            .finish()
    }
}

/// Passes over a count and so many items, and notes where in `bytes` each starts.
fn mark<'a, T>(
    bytes: &[u8],
    from: &mut Reader<'a>,
    starts: &mut Vec<usize>,
    pass: impl Fn(&mut Reader<'a>) -> T,
) {
    starts.clear();
    starts.extend((0..from.size()).map(|_| {
        let start = bytes.len() - from.0.len();
        pass(from);
        start
    }));
}

/// A node of a [`Scene`] or a [`Patch`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node<'a> {
    index: usize,
    parent: i32,
    path: &'a [u8],
    key_length: usize,
    components: &'a [u8],
}

impl<'a> Node<'a> {
    /// Its place in the scene, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The index of its parent, unless it is a root.
    pub fn parent(self) -> Option<usize> {
        self.parent.try_into().ok()
    }

    /// The keys from the root down, joined by `/`. No two nodes of a scene have the same.
    pub fn path(self) -> &'a str {
        text(self.path)
    }

    /// The name that the view gave it.
    pub fn key(self) -> &'a str {
        text(&self.path[self.path.len() - self.key_length..])
    }

    /// The path of its parent, unless it is a root.
    pub fn parent_path(self) -> Option<&'a str> {
        let end = self.path.len().checked_sub(self.key_length + 1)?;
        Some(text(&self.path[..end]))
    }

    /// One of its components, if it has that.
    pub fn get<C: Component<'a>>(self) -> Option<C> {
        let mut from = Reader(self.components);
        while !from.0.is_empty() {
            let (number, fields) = (from.size(), from.run());
            if number == C::NUMBER {
                return Some(C::read(&mut Reader(fields)));
            }
        }
        None
    }

    #[inline]
    fn read(from: &mut Reader<'a>) -> Self {
        Self {
            index: from.size(),
            parent: from.read(),
            path: from.run(),
            key_length: from.size(),
            components: from.run(),
        }
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("index", &self.index)
            .field("path", &self.path())
            .finish_non_exhaustive()
    }
}

/// An iterator over nodes.
#[derive(Clone)]
pub struct Nodes<'a> {
    bytes: &'a [u8],
    starts: core::slice::Iter<'a, usize>,
}

impl<'a> Nodes<'a> {
    fn new(bytes: &'a [u8], starts: &'a [usize]) -> Self {
        let starts = starts.iter();
        Self { bytes, starts }
    }

    #[inline]
    fn at(&self, start: Option<&usize>) -> Option<Node<'a>> {
        Some(Node::read(&mut Reader(&self.bytes[*start?..])))
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Node<'a>> {
        let start = self.starts.nth(n);
        self.at(start)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.starts.size_hint()
    }
}

impl DoubleEndedIterator for Nodes<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let start = self.starts.next_back();
        self.at(start)
    }
}

impl ExactSizeIterator for Nodes<'_> {}

impl fmt::Debug for Nodes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// A scene component, for [`Node::get`].
pub trait Component<'a> {
    #[doc(hidden)]
    const NUMBER: usize;
    #[doc(hidden)]
    fn read(from: &mut Reader<'a>) -> Self;
}

/// A component's list, whose elements stay in the scene until they are asked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct List<'a, T> {
    length: usize,
    bytes: &'a [u8],
    elements: PhantomData<T>,
}

impl<'a, T: Value> List<'a, T> {
    /// How many elements it has.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Copies of the elements, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> + use<'a, T> {
        let mut from = Reader(self.bytes);
        (0..self.length).map(move |_| from.read())
    }
}

impl<T: Value + fmt::Debug> fmt::Debug for List<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<'a> Reader<'a> {
    #[inline]
    fn size(&mut self) -> usize {
        self.read::<u32>() as usize
    }

    /// Takes bytes that stand behind their length.
    #[inline]
    fn run(&mut self) -> &'a [u8] {
        let length = self.size();
        let (run, rest) = self.0.split_at(length);
        self.0 = rest;
        run
    }

    pub fn text(&mut self) -> &'a str {
        text(self.run())
    }

    pub fn list<T: Value>(&mut self) -> List<'a, T> {
        let (length, start) = (self.size(), self.0);
        for _ in 0..length {
            self.read::<T>();
        }
        List {
            length,
            bytes: &start[..start.len() - self.0.len()],
            elements: PhantomData,
        }
    }
}

fn text(bytes: &[u8]) -> &str {
    core::str::from_utf8(bytes).unwrap_or_else(|_| unreachable!())
}

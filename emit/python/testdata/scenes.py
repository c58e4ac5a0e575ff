"""Reads the scenes of emit/testdata/stage.form as a host would."""

import pickle
import unittest
from collections.abc import Iterable

import shop
import stage
from stage import Fly, Game, Hatch, Input, Perch, Refusal, Trouble, Vec2, components
from stage.scene import Node, Patch

IDLE = [Input(), Input()]
LABEL = 'é "1"/🐦'


def hatched() -> Game:
    game = Game()
    game.step(IDLE, [Hatch(), Hatch()])
    return game


def keys(nodes: Iterable[Node]) -> list[str]:
    return [node.key for node in nodes]


class Scenes(unittest.TestCase):
    def test_the_view_renames_nothing(self) -> None:
        game = hatched()
        self.assertEqual(game.count(stage.Text), 2)
        self.assertIs(game.vars.align, stage.Align.LOOSE)
        self.assertEqual(game.vars.circle, stage.SceneCircle(0))

    def test_the_tree_can_be_walked(self) -> None:
        scene = hatched().scene(1)
        self.assertEqual(keys(scene), ["hud", LABEL, "", "edge", "#1", "#2"])
        self.assertEqual(keys(scene.roots), ["hud", "#1", "#2"])
        self.assertEqual(keys(scene.children(scene[0])), [LABEL, "edge"])
        self.assertEqual(scene.children(scene[5]), ())
        for index, parent in enumerate([None, 0, 1, 0, None, None]):
            node, above = scene[index], None if parent is None else scene[parent].path
            self.assertEqual((node.index, node.parent), (index, parent))
            self.assertEqual(node.parent_path, above)
        self.assertIs(scene.find(f"hud/{LABEL}/"), scene[2])
        self.assertEqual((len(scene), scene.find("edge"), scene.fault), (6, None, None))
        self.assertEqual(pickle.loads(pickle.dumps(scene)), scene)
        self.assertNotEqual(hatched().scene(0), scene)

    def test_components_are_typed(self) -> None:
        scene = hatched().scene()
        text = scene[1].get(components.Text)
        assert text is not None
        self.assertEqual(text.text, '«2» "\\ €🐦\n')
        self.assertIs(text.align, components.Align.CENTER)
        self.assertEqual(scene[2].components, (components.Path(),))
        polygon = components.Polygon((Vec2(0, 1), Vec2(-2, 0.5)), 0xFF880080, 0, True)
        self.assertEqual(scene[3].get(components.Polygon), polygon)
        perch = Perch(stage.IVec2(3, -4))
        bird = components.Bird(2, "Zoë", (1, -2.5), ((False, True),), perch)
        self.assertEqual(scene[5].get(components.Bird), bird)
        mood = components.Mood(stage.Mood.WILD, (Perch(marks=(7, 8)), Perch()), 9)
        self.assertEqual(scene[5].get(components.Mood), mood)
        self.assertIsNone(scene[5].get(components.Text))

    def test_patches(self) -> None:
        game = hatched()
        self.assertEqual(game.patch(1), Patch(added=tuple(hatched().scene(1))))
        self.assertEqual(game.patch(1), Patch())
        game.step(IDLE, [Fly(), Hatch()])
        patch, scene = game.patch(1), game.scene(1)
        self.assertEqual(patch, Patch(("#1",), (scene[5],), (scene[1],)))

    def test_a_fault_of_the_view_fails_only_that_call(self) -> None:
        game = hatched()
        game.scene()
        for trouble, kind, line in [
            (Trouble.DIVIDE, "divide-by-zero", 43),
            (Trouble.REPEAT, "duplicate-key", 48),
        ]:
            game.step([Input(trouble), Input()])
            scene = game.scene()
            assert scene.fault is not None
            self.assertEqual(scene.fault[:4], (kind, game.tick, "stage.form", line))
            self.assertEqual(game.patch(), Patch(fault=scene.fault))
            self.assertEqual((len(scene), game.fault), (0, None))
        game.step(IDLE)
        self.assertEqual(game.patch(), Patch())
        fault = game.step([Input(Trouble.CRASH), Input()])
        self.assertIsNotNone(fault)
        self.assertEqual(game.scene().fault, fault)

    def test_an_unknown_viewer_is_refused(self) -> None:
        game = hatched()
        for viewer in (-1, 2, 2**32, True):
            for call in (game.scene, game.patch):
                with self.assertRaisesRegex(Refusal, "viewer must be an int in 0..=1"):
                    call(viewer)

    def test_a_form_without_a_view_has_an_empty_scene(self) -> None:
        game = shop.Game()
        self.assertEqual(game.scene(1), shop.Scene())
        self.assertEqual(game.patch(1), shop.scene.Patch())


if __name__ == "__main__":
    unittest.main()

#nullable enable
using System.Collections.Generic;

namespace Formc.Form
{
    /// <summary>A copy of a game's state that stays in this process. It is faster than a snapshot, and holds only what is alive.</summary>
    public sealed class Memento
    {
        internal readonly Internal.Writer Bytes = new Internal.Writer();
    }

    /// <summary>
    /// One run of the Form. Games share nothing, but one game is for one thread at a time, even to read.
    /// A call that throws a <see cref="RefusalException"/> has changed nothing.
    /// </summary>
    public sealed partial class Game
    {
        const int Faulted = 1; // a status of the rules; the greater ones are refusals
        static readonly byte[] NoNodes = new byte[12];

        internal readonly Internal.Rules Rules = new Internal.Rules();
        readonly Internal.Writer arguments = new Internal.Writer();
        readonly Scene scene = new Scene();
        readonly ScenePatch patch = new ScenePatch();
        Effect[] effects = new Effect[16];
        bool effectsAreRead;

        /// <summary>Starts a run. If the Form faults before its first tick, <see cref="Fault"/> says so.</summary>
        public Game(ulong seed = 0, in GameSetup setup = default)
        {
            (Vars, Entities) = (new GameVars(Rules), new GameEntities(Rules));
            Reset(seed, setup);
        }

        /// <summary>How many ticks have finished.</summary>
        public int Tick => (int)Rules.apiTick();

        /// <summary>Whether the Form's chart has reached a final state at its root.</summary>
        public bool Finished => Rules.apiFinished() != 0;

        /// <summary>The fault that has ended the run, if any. It lasts until a reset or a restore.</summary>
        public Fault? Fault => FaultAt(Rules.apiFaulted());

        /// <summary>The Form's vars.</summary>
        public GameVars Vars { get; }

        /// <summary>The entities of each kind.</summary>
        public GameEntities Entities { get; }

        /// <summary>The states of the Form's chart.</summary>
        public GameStates States
        {
            get
            {
                Rules.apiAges();
                var from = new Internal.Reader(Rules.bytes);
                return _Codec.Read_GameStates(ref from, default);
            }
        }

        /// <summary>The setup that the run started with.</summary>
        public GameSetup Setup
        {
            get
            {
                Rules.apiSetup();
                var from = new Internal.Reader(Rules.bytes);
                return _Codec.Read_GameSetup(ref from, default);
            }
        }

        /// <summary>What the last step or reset emitted, in order. The next one's effects are written over these.</summary>
        public System.ArraySegment<Effect> Effects
        {
            get
            {
                int count = (int)Rules.apiEffects();
                Internal.Shapes.Grow(ref effects, count);
                for (int i = 0; i < count && !effectsAreRead; i++)
                {
                    var from = new Internal.Reader(Rules.bytes);
                    _Codec.Read_Effect((int)Rules.apiEffect(i), ref from, ref effects[i]);
                }
                effectsAreRead = true;
                return new System.ArraySegment<Effect>(effects, 0, count);
            }
        }

        /// <summary>Each player's input in the last tick.</summary>
        public GameInput[] Inputs
        {
            get
            {
                var inputs = new GameInput[Players];
                ReadInputs(inputs);
                return inputs;
            }
        }

        /// <summary>Likewise, but fills inputs of yours.</summary>
        public void ReadInputs(System.Span<GameInput> inputs)
        {
            Internal.Writer.Demand(inputs.Length == Players);
            Rules.apiInput();
            var from = new Internal.Reader(Rules.bytes);
            foreach (ref GameInput input in inputs)
            {
                input = _Codec.Read_GameInput(ref from, input);
            }
        }

        /// <summary>Starts again as a new game does, in the same memory.</summary>
        public Fault? Reset(ulong seed = 0, in GameSetup setup = default) =>
            Conclude(Rules.apiReset(Encode(arguments.Cleared(), seed, setup).MoveTo(Rules.bytes)));

        /// <summary>Runs one tick, and gives its fault if it has one. A faulted game gives that fault again.</summary>
        /// <param name="inputs">One for each player, or none for the defaults.</param>
        /// <param name="events">What the host sends in this tick.</param>
        public Fault? Step(System.ReadOnlySpan<GameInput> inputs = default, IReadOnlyList<HostEvent>? events = null) =>
            Conclude(Rules.apiStep(Encode(arguments.Cleared(), inputs, events).MoveTo(Rules.bytes)));

        /// <summary>Builds what the Form's view shows to a player, who counts from 0. The next call writes over it.</summary>
        public Scene Scene(int viewer = 0) => scene.Read(View(Rules.apiScene(viewer), out Fault? fault), fault);

        /// <summary>
        /// Like <see cref="Scene"/>, but gives only what differs from the last scene that
        /// either of them built, for any viewer. The first patch adds every node.
        /// </summary>
        public ScenePatch Patch(int viewer = 0) => patch.Read(View(Rules.apiPatch(viewer), out Fault? fault), fault);

        /// <summary>Gives a snapshot, which any target can restore.</summary>
        public byte[] Save() => Left(UnlessFaulted(Rules.apiSave())).ToArray();

        /// <summary>Writes a snapshot at the start of a buffer, which it replaces if that is too short, and gives its length.</summary>
        public int Save(ref byte[] buffer)
        {
            System.ReadOnlySpan<byte> snapshot = Left(UnlessFaulted(Rules.apiSave()));
            buffer ??= System.Array.Empty<byte>();
            Internal.Shapes.Grow(ref buffer, snapshot.Length);
            snapshot.CopyTo(buffer);
            return snapshot.Length;
        }

        /// <summary>Goes on from a snapshot, with no effects and no fault.</summary>
        public void Restore(System.ReadOnlySpan<byte> snapshot) => Conclude(Rules.apiRestore(Internal.Primitives.LoadSnapshot(Rules.bytes, snapshot)));

        /// <summary>Replaces what a memento holds with the state. It allocates only if that has never held so much.</summary>
        public void Remember(Memento memento)
        {
            if (Rules.apiFaulted() != 0)
            {
                throw new RefusalException(Refusal.Faulted);
            }
            Rules.Remember(memento.Bytes.Cleared());
        }

        /// <summary>Like <see cref="Restore"/>, for a memento that any game has filled.</summary>
        public void Rewind(Memento memento)
        {
            Rules.Rewind(new Internal.Reader(memento.Bytes.Length > 0 ? memento.Bytes.Bytes : throw new RefusalException(Refusal.NotSnapshot)));
            Rules.apiRevive();
        }

        /// <summary>Writes the SHA-256 of the state's canonical bytes, which takes 32.</summary>
        public void Hash(System.Span<byte> digest)
        {
            Rules.apiHash(UnlessFaulted(Rules.apiCanonical()));
            Left(32).CopyTo(digest);
        }

        /// <summary>The same hash in hexadecimal, as formc prints it.</summary>
        public string Hash()
        {
            var digest = new byte[32];
            Hash(digest);
            return System.BitConverter.ToString(digest).Replace("-", "").ToLowerInvariant();
        }

        /// <summary>A fast 32-bit digest of the same bytes.</summary>
        public uint Checksum() => (uint)Rules.apiChecksum(UnlessFaulted(Rules.apiCanonical()));

        internal static Internal.Writer Encode(Internal.Writer to, ulong seed, in GameSetup setup)
        {
            to.Long((long)seed);
            _Codec.Write_GameSetup(to, setup);
            return to;
        }

        internal static Internal.Writer Encode(Internal.Writer to, System.ReadOnlySpan<GameInput> inputs, IReadOnlyList<HostEvent>? events)
        {
            Internal.Writer.Demand(inputs.IsEmpty || inputs.Length == Players);
            for (int player = 0; player < Players; player++)
            {
                // The class library of Mono 6 has an indexer of ReadOnlySpan that Roslyn cannot call.
                _Codec.Write_GameInput(to, inputs.IsEmpty ? default : System.Runtime.InteropServices.MemoryMarshal.GetReference(inputs.Slice(player)));
            }
            for (int i = 0; events != null && i < events.Count; i++)
            {
                _Codec.Write_HostEvent(to, events[i]);
            }
            return to;
        }

        /// <summary>Takes the status of a reset, a step or a restore.</summary>
        internal Fault? Conclude(long status)
        {
            if (status > Faulted)
            {
                throw new RefusalException((Refusal)status);
            }
            effectsAreRead = false;
            return Fault;
        }

        /// <summary>The first bytes that the rules have left.</summary>
        internal System.ReadOnlySpan<byte> Left(long length) => new System.ReadOnlySpan<byte>(Rules.bytes, 0, (int)length);

        Fault? FaultAt(long site) => site == 0 ? (Fault?)null : Internal.Rules.Sites.All[site - 1].At(Tick);

        /// <summary>Gives what follows the verdict of a view.</summary>
        System.ReadOnlySpan<byte> View(long length, out Fault? fault)
        {
            long verdict = Internal.Primitives.PeekI32(Rules.bytes, 0);
            fault = verdict >= 0 ? FaultAt(verdict) : throw new RefusalException(Refusal.NoViewer);
            return fault == null ? Left(length).Slice(4) : NoNodes;
        }

        static long UnlessFaulted(long length) => length != 0 ? length : throw new RefusalException(Refusal.Faulted);
    }
}

#nullable enable

namespace Formc.Form
{
    /// <summary>
    /// One side of a match, with rollback. It has no network or clock of its own. In each frame give it the packets that
    /// have come and the player's input, act on what <see cref="Poll"/> gives until that is nothing, and draw <see cref="Game"/>.
    /// </summary>
    public sealed class Session
    {
        const int Idle = 0, ForConfirmed = 1, ForPredicted = 2; // what the program asks for; all else is news
        internal const int NoSeat = 8, AnySeat = 9; // as the protocol numbers them

        readonly Internal.SessionProgram program = new Internal.SessionProgram();
        readonly Internal.Writer arguments = new Internal.Writer();
        Effect effect;

        /// <summary>Makes a session, whose first news is to connect.</summary>
        public Session(SessionOptions options)
        {
            Internal.Writer.Demand(options.Secret?.Length == 16 && !(options.Seat < 0 || options.Seat >= Game.Players));
            (Confirmed, Game) = (new Game(options.Seed, options.Setup), new Game(options.Seed, options.Setup));
            arguments.Run(options.Secret);
            int length = Game.Encode(arguments, options.Seed, options.Setup).MoveTo(program.bytes);
            Accept(program.apiStart(length, options.Spectate ? NoSeat : options.Seat ?? AnySeat, options.Quorum, options.Udp ? 1 : 0));
        }

        /// <summary>The game to show, which runs ahead on guesses of the others' inputs. Only the session may change it.</summary>
        public Game Game { get; }

        /// <summary>The game as far as all inputs are known. Only the session may change it.</summary>
        public Game Confirmed { get; }

        /// <summary>How the session stands.</summary>
        public SessionStatus Status => new SessionStatus(program);

        /// <summary>Sets the player's input from the next tick on. A tap that falls between two ticks counts for one.</summary>
        public void SetInput(in GameInput input)
        {
            _Codec.Write_GameInput(arguments.Cleared(), input);
            Accept(program.apiInput(arguments.MoveTo(program.bytes)));
        }

        /// <summary>Queues a host event for the next tick, with this player as its sender. It gives false if too many are waiting, or this is a spectator.</summary>
        public bool Send(in HostEvent sent)
        {
            _Codec.Write_HostEvent(arguments.Cleared(), sent);
            return Accept(program.apiEvent(arguments.MoveTo(program.bytes))) == 0;
        }

        /// <summary>Sets the input delay, from 0 to 30 ticks, and how many ticks may be predicted, from 0 to 60.</summary>
        public void Tune(int delay, int window) => Accept(program.apiTune(delay, window));

        /// <summary>Takes a message or a datagram that has come on the latest connection.</summary>
        public void Receive(System.ReadOnlySpan<byte> packet)
        {
            int length = System.Math.Min(packet.Length, program.bytes.Length);
            packet.Slice(0, length).CopyTo(program.bytes);
            program.apiReceive(length);
        }

        /// <summary>Tells that the latest connection has closed, or could not be opened.</summary>
        public void Disconnected() => program.apiDisconnected();

        /// <summary>Leaves the match. It ends once the hub has taken note, or the connection has closed.</summary>
        public void Leave() => program.apiLeave();

        /// <summary>Rolls back and plays the ticks that are due, as far as the next piece of news, if there is any.</summary>
        /// <param name="now">The time, from any start.</param>
        /// <param name="news">What it holds of bytes, arrays and lists is good until the next call on this session.</param>
        public bool Poll(System.TimeSpan now, out SessionNews news)
        {
            long request, time = now.Ticks / System.TimeSpan.TicksPerMillisecond;
            while ((request = program.apiNext(time)) == ForConfirmed || request == ForPredicted)
            {
                program.apiAnswer((request == ForConfirmed ? Confirmed : Game).Attend(program.apiSubject(), program.bytes, program.apiSize()));
            }
            news = request == Idle ? default : new SessionNews((SessionNewsKind)request, program, ref effect);
            return request != Idle;
        }

        static long Accept(long result)
        {
            Internal.Writer.Demand(result != (int)Refusal.BadInput);
            return result;
        }
    }

    /// <summary>Says who joins a match. Its first player's seed, setup and quorum are the match's.</summary>
    public sealed class SessionOptions
    {
        /// <summary>16 bytes, random at first. Only who has them can take the seat back, so keep them to rejoin.</summary>
        public byte[] Secret = new byte[16];

        /// <summary>The player to be, from 0, or null for the first seat that is free.</summary>
        public int? Seat;

        /// <summary>Whether to take no seat, and only watch.</summary>
        public bool Spectate;

        /// <summary>Whether packets are datagrams to a hosting peer, and not WebSocket messages to a relay.</summary>
        public bool Udp;

        /// <summary>As for a new game.</summary>
        public ulong Seed;

        /// <summary>Likewise.</summary>
        public GameSetup Setup;

        /// <summary>How many players start the match, or 0 for all. The others may join late.</summary>
        public int Quorum;

        /// <summary>Those of a player in any seat of a relay's match.</summary>
        public SessionOptions() => System.Security.Cryptography.RandomNumberGenerator.Fill(Secret);
    }
}

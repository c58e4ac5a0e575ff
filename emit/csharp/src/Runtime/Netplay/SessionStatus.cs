#nullable enable

namespace Formc.Form
{
    /// <summary>How far a session has got.</summary>
    public enum SessionPhase
    {
        /// <summary>For the first time, or again.</summary>
        Connecting,
        /// <summary>For the match to start, or for the player's own seat.</summary>
        Waiting,
        /// <summary>Its input counts.</summary>
        Playing,
        /// <summary>As a spectator.</summary>
        Watching,
        /// <summary>It is over.</summary>
        Ended,
    }

    /// <summary>How a session stands.</summary>
    public readonly struct SessionStatus
    {
        readonly long taken, present; // a bit for each seat

        internal SessionStatus(Internal.SessionProgram program)
        {
            (Phase, taken, present) = ((SessionPhase)program.apiPhase(), program.apiTaken(), program.apiPresent());
            Seat = program.apiSeat() == Session.NoSeat ? (int?)null : (int)program.apiSeat();
            (Ping, Delay, Window) = ((int)program.apiPing(), (int)program.apiDelay(), (int)program.apiWindow());
            (Rollbacks, Progress) = (program.apiRollbacks(), program.apiProgress() / 1000f);
        }

        /// <summary>How far it has got.</summary>
        public SessionPhase Phase { get; }

        /// <summary>Its player, once it has one.</summary>
        public int? Seat { get; }

        /// <summary>A round trip to the hub, in milliseconds.</summary>
        public int Ping { get; }

        /// <summary>The input delay, in ticks.</summary>
        public int Delay { get; }

        /// <summary>How many ticks may be predicted.</summary>
        public int Window { get; }

        /// <summary>How often a prediction has been taken back.</summary>
        public long Rollbacks { get; }

        /// <summary>How much of the next tick's time has passed, from 0 to 1.</summary>
        public float Progress { get; }

        /// <summary>Whether a seat has an owner.</summary>
        public bool IsTaken(int seat) => Has(taken, seat);

        /// <summary>Whether a seat is being played.</summary>
        public bool IsPresent(int seat) => Has(present, seat);

        static bool Has(long seats, int seat) => 0 <= seat && seat < Game.Players && (seats >> seat & 1) != 0;
    }
}

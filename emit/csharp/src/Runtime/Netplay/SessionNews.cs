#nullable enable

namespace Formc.Form
{
    /// <summary>What a host must do or may want to know. Each effect is predicted, and later confirmed or cancelled.</summary>
    public enum SessionNewsKind
    {
        /// <summary>The bytes are the next of the log.</summary>
        Log = 3, // these are the program's own numbers
        /// <summary>A log of the confirmed ticks begins at the tick, and any earlier one is complete.</summary>
        NewLog,
        /// <summary>Close the connection, if there is one, and open a new one. Over UDP, take a new port.</summary>
        Connect,
        /// <summary>Send the bytes as one binary message, or one datagram. Keep them while a WebSocket is still opening.</summary>
        Send,
        /// <summary>The effect is to be played. The tick is that of the first state after it.</summary>
        Predicted,
        /// <summary>The effect with that id has really happened.</summary>
        Confirmed,
        /// <summary>The effect with that id has not.</summary>
        Cancelled,
        /// <summary>The state of the tick is not the opponent's. The bytes are this side's snapshot, or empty.</summary>
        Desync,
        /// <summary>The session is over, and its log complete.</summary>
        End,
    }

    /// <summary>Why a session has ended.</summary>
    public enum SessionEnding
    {
        /// <summary>The game has reached its final state.</summary>
        Finished = 1,
        /// <summary>The confirmed game has a fault.</summary>
        Faulted,
        /// <summary>The session has left, or for a spectator all players have.</summary>
        Left,
        /// <summary>The hub has not let it in.</summary>
        Refused,
        /// <summary>The hub has put it out.</summary>
        Dropped,
        /// <summary>There was a desync.</summary>
        Desynced,
        /// <summary>The hub has ended the match.</summary>
        Stopped,
        /// <summary>The hub cannot be reached.</summary>
        Lost,
        /// <summary>The hub has sent what the protocol or the rules do not allow.</summary>
        Broken,
    }

    /// <summary>One piece of news. Its kind says which of the other properties mean something.</summary>
    public readonly struct SessionNews
    {
        /// <summary>An <see cref="Opponent"/> who is no player.</summary>
        public const int Spectator = -2, Referee = -3;

        internal SessionNews(SessionNewsKind kind, Internal.SessionProgram program, ref Effect effect) : this()
        {
            var bytes = new System.ArraySegment<byte>(program.bytes, 0, (int)program.apiSize());
            int subject = (int)program.apiSubject();
            switch (Kind = kind)
            {
                case SessionNewsKind.Log:
                case SessionNewsKind.Send:
                    Bytes = bytes;
                    break;
                case SessionNewsKind.NewLog:
                    Tick = subject;
                    break;
                case SessionNewsKind.Predicted:
                case SessionNewsKind.Confirmed:
                    var from = new Internal.Reader(program.bytes);
                    _Codec.Read_Effect(subject, ref from, ref effect);
                    (EffectId, Tick, Effect) = ((int)program.apiEffectId(), (int)program.apiEffectTick(), effect);
                    break;
                case SessionNewsKind.Cancelled:
                    EffectId = (int)program.apiEffectId();
                    break;
                case SessionNewsKind.Desync:
                    (int own, int seat) = ((int)program.apiOwnSize(), (int)program.apiOpponent());
                    (Tick, Strayed) = (subject, program.apiStrayed() != 0);
                    Opponent = seat < Session.NoSeat ? seat : seat == Session.NoSeat ? Spectator : Referee;
                    (Bytes, OpponentSnapshot) = (bytes.Slice(0, own), bytes.Slice(own));
                    break;
                case SessionNewsKind.End:
                    (Ending, Message) = ((SessionEnding)subject, System.Text.Encoding.UTF8.GetString(program.bytes, 0, bytes.Count));
                    break;
            }
        }

        /// <summary>What it is about.</summary>
        public SessionNewsKind Kind { get; }

        /// <summary>Of Log, Send and Desync.</summary>
        public System.ArraySegment<byte> Bytes { get; }

        /// <summary>Of NewLog, Predicted, Confirmed and Desync.</summary>
        public int Tick { get; }

        /// <summary>Of Predicted, Confirmed and Cancelled.</summary>
        public int EffectId { get; }

        /// <summary>Of Predicted and Confirmed.</summary>
        public Effect Effect { get; }

        /// <summary>The other side of a desync: a player, who is this one if it is between others, <see cref="Spectator"/> or <see cref="Referee"/>.</summary>
        public int Opponent { get; }

        /// <summary>That side's state. It may be empty.</summary>
        public System.ArraySegment<byte> OpponentSnapshot { get; }

        /// <summary>Whether this side of a desync is known to be the wrong one.</summary>
        public bool Strayed { get; }

        /// <summary>Of End: why.</summary>
        public SessionEnding Ending { get; }

        /// <summary>Of End: the hub's words, which may be empty.</summary>
        public string? Message { get; }
    }
}

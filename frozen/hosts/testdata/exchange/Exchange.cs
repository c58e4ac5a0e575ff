using System;
using System.IO;
using System.Linq;
using System.Text;
using Formc.Skirmish;

/// <summary>Plays a script of internal/sidecar/sidecartest on the package's public API.</summary>
static class Exchange
{
    static Session session;
    static Recorder recorder;
    static int allocatingPolls;

    sealed class Sink : MemoryStream
    {
        public override void Write(byte[] bytes, int start, int count) => Console.WriteLine($"log {Hex(new ArraySegment<byte>(bytes, start, count))}");
    }

    static string Hex(ArraySegment<byte> bytes) => bytes.Count == 0 ? "-" : string.Concat(bytes.Select(b => b.ToString("x2")));
    static byte[] Bytes(string hex) => Enumerable.Range(0, hex.Length / 2).Select(i => Convert.ToByte(hex.Substring(2 * i, 2), 16)).ToArray();
    static GameSetup Setup(long[] n, int at) => new GameSetup { Length = (int)n[at], Walls = (int)n[at + 1] };
    static GameInput Input(long[] n, int at) => new GameInput { Move = (int)n[at], Fire = n[at + 1] != 0, Aim = Fixed.FromRaw(n[at + 2]) };

    static string Spell(Effect effect) =>
        effect.Is(out Fired fired) ? $"Fired {fired.Player}" : effect.Is(out Dropped dropped) ? $"Dropped {dropped.Player} {dropped.Size}" : "?";

    static string Spell(SessionNews n) => n.Kind.ToString().ToLowerInvariant() + n.Kind switch
    {
        SessionNewsKind.Send or SessionNewsKind.Log => $" {Hex(n.Bytes)}",
        SessionNewsKind.Predicted or SessionNewsKind.Confirmed => $" {n.EffectId} {n.Tick} {Spell(n.Effect)}",
        SessionNewsKind.Cancelled => $" {n.EffectId}",
        SessionNewsKind.NewLog => $" {n.Tick}",
        SessionNewsKind.Desync => $" {n.Tick} {(n.Opponent switch { SessionNews.Spectator => 8, SessionNews.Referee => 10, _ => n.Opponent })} {(n.Strayed ? 1 : 0)} {Hex(n.Bytes)} {Hex(n.OpponentSnapshot)}",
        SessionNewsKind.End => $" {(int)n.Ending} {Hex(Encoding.UTF8.GetBytes(n.Message))}",
        _ => "",
    };

    static bool Poll(long now, out SessionNews news)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        bool any = session.Poll(new TimeSpan(now * TimeSpan.TicksPerMillisecond), out news);
        if (GC.GetAllocatedBytesForCurrentThread() > before && news.Kind != SessionNewsKind.End && ++allocatingPolls > 10)
        {
            Console.WriteLine("more polls make garbage than the runtime's own start explains");
        }
        return any;
    }

    static void Status(SessionStatus s)
    {
        int Mask(Func<int, bool> has) => (has(0) ? 1 : 0) + (has(1) ? 2 : 0);
        Console.Write($"status {(int)s.Phase} {s.Seat ?? 8} {Mask(s.IsTaken)} {Mask(s.IsPresent)} ");
        Console.WriteLine($"{s.Ping} {s.Delay} {s.Window} {s.Rollbacks} {Math.Round(s.Progress * 1000)}");
        foreach (Game game in new[] { session.Confirmed, session.Game })
        {
            Console.WriteLine($"game {game.Tick} {(game.Fault == null ? game.Hash() : "-")}");
        }
    }

    static void Run(string[] words)
    {
        long[] n = words.Skip(1).Select(word => long.TryParse(word, out long number) ? number : 0).ToArray();
        switch (words[0])
        {
            case "session":
                session = new Session(new SessionOptions
                {
                    Seat = n[0] == 8 || n[0] == 9 ? (int?)null : (int)n[0], Spectate = n[0] == 8,
                    Quorum = (int)n[1], Udp = n[2] != 0, Seed = (ulong)n[3], Setup = Setup(n, 4), Secret = Bytes(words[7]),
                });
                break;
            case "input": session.SetInput(Input(n, 0)); break;
            case "drop": Console.Write(session.Send(new Drop { Size = (int)n[0] }) ? "" : "full\n"); break;
            case "tune": session.Tune((int)n[0], (int)n[1]); break;
            case "receive": session.Receive(Bytes(words[1])); break;
            case "disconnected": session.Disconnected(); break;
            case "leave": session.Leave(); break;
            case "status": Status(session.Status); break;
            case "poll":
                while (Poll(n[0], out SessionNews news)) Console.WriteLine(Spell(news));
                break;
            case "record": recorder = Recorder.Start(new Game(), new Sink(), (ulong)n[0], Setup(n, 1)); break;
            case "resume": recorder.Dispose(); recorder = Recorder.Resume(recorder.Game, new Sink()); break;
            case "step":
                var events = Enumerable.Range(3, n.Length / 2 - 3).Select(i => (HostEvent)new Drop { Sender = (int)n[2 * i], Size = (int)n[2 * i + 1] });
                if (recorder.Step(new[] { Input(n, 0), Input(n, 3) }, events.ToList()) is Fault fault) Console.WriteLine($"fault {fault.Kind.ToString().ToLowerInvariant()}");
                break;
            case "flush": recorder.Flush(); break;
            case "close": recorder.Dispose(); break;
            default: throw new ArgumentException(words[0]);
        }
    }

    public static void Play(string script)
    {
        foreach (string line in File.ReadLines(script))
        {
            try
            {
                Run(line.Split(' '));
            }
            catch (RefusalException)
            {
                Console.WriteLine("refused");
            }
        }
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Reflection;
using System.Text;
using System.Threading;
using Camkit;
using static Check;

internal static class CallbackTests
{
    public static void TheGamesPhysicsStopsACamera()
    {
        using CameraHost host = Play(Colliding);
        host.Physics = cast => WallAt(3, cast);
        GC.Collect();
        Near(host.ViewAfter(1).Position.Z, 2.5, within: 0.05);
        host.Physics = null;
        At(host.ViewAfter(1).Position, 0, 0, 5);
    }

    public static void ACastSaysWhomItIsForAndItsHitHasAnId()
    {
        using (CameraHost host = Play(Following + "stages = [{ type = 'collide', props.layers = ['stone', 'wood'] }]"))
        {
            host.Record("casts.jsonl");
            host.Physics = cast =>
            {
                Same((cast.Channel, cast.Camera, cast.Target), ((int?)0, "ch0/eye", "hero"));
                Same((string.Join(" ", cast.Layers.ToArray()), cast.IsStoppedBy("wood"), cast.IsStoppedBy("glass")), ("stone wood", true, false));
                return WallAt(3, cast);
            };
            host.Step(1);
        }
        That(File.ReadAllText("casts.jsonl").Contains("987654321987"));
    }

    public static void AnExceptionInACastIsThrownOnceTheStepHasEnded()
    {
        using CameraHost host = Play(Colliding);
        int casts = 0;
        host.Physics = _ => throw new FormatException($"cast {++casts}");
        Same(Throws<FormatException>(() => host.Step(1)).Message, "cast 1");
        Same((casts, host.GetFrame().Time), (1, 1.0));
        host.Physics = cast => WallAt(3, cast);
        Near(host.ViewAfter(1).Position.Z, 2.5, within: 0.05);
    }

    public static void ACallbackMayCallNoHost()
    {
        using CameraHost host = Play(Colliding), other = Play(Following);
        foreach (Action call in new Action[] { () => host.GetFrame(), () => other.Step(1), host.Dispose, () => CamkitLog.SetHandler(null) })
        {
            host.Physics = _ =>
            {
                call();
                return null;
            };
            Refused(ErrorKind.WrongState, "a callback cannot call a host", () => host.Step(1));
        }
        Same((host.GetFrame().Time, other.GetFrame().Time), (4.0, 0.0));
    }

    public static void ConfigsAreReadFromTheGamesPack()
    {
        var pack = new Dictionary<string, string> { ["res://a/main.toml"] = "include = ['../rig.toml']", ["res://rig.toml"] = Following, ["empty"] = "" };
        var options = new HostOptions { ReadFile = path => pack.TryGetValue(path, out string? text) ? Encoding.UTF8.GetBytes(text) : null };
        using var host = CameraHost.Open("res://a/main.toml", options);
        At(host.ViewAfter(1).Position, 0, 0, 5);
        pack["res://rig.toml"] += "lens.fov = 33";
        host.Reload();
        Same(host.ViewAfter(1).Fov, 33);

        Refused(ErrorKind.File, "packed files", () => host.SaveProps("ch0/eye"));
        Refused(ErrorKind.Config, "res://b.toml: the game has no such file", () => host.Load("res://b.toml"));
        host.Load("empty");
    }

    public static void AnExceptionInAReadIsTheCauseOfTheLoads()
    {
        var scratch = new IOException("the disc is scratched");
        var options = new HostOptions { ReadFile = _ => throw scratch };
        Same(Refused(ErrorKind.Config, "a.toml: the disc is scratched", () => CameraHost.Open("a.toml", options)).InnerException, scratch);
    }

    public static void TheLogReachesAHandlerThatMayThrow()
    {
        File.WriteAllText("logged.toml", Following);
        using var host = CameraHost.Open("logged.toml", new HostOptions { Watch = false });
        var lines = new List<(LogLevel Level, string Text)>();
        CamkitLog.SetHandler((level, text) =>
        {
            lines.Add((level, text));
            throw new FormatException();
        });
        File.AppendAllText("logged.toml", "priorty = 1");
        host.Reload();
        That(lines.Any(line => line.Level == LogLevel.Error && line.Text.Contains("priorty")));

        CamkitLog.SetHandler(null);
        lines.Clear();
        File.WriteAllText("logged.toml", "[");
        host.Reload();
        Same(lines.Count, 0);
    }

    public static void ALineFromOneOfTheLibrarysThreadsWaitsForTheGames()
    {
        using CameraHost host = Play(Following);
        var threads = new List<int>();
        CamkitLog.SetHandler((_, text) => threads.AddRange(text.Contains("nonsense") ? new[] { Environment.CurrentManagedThreadId } : new int[0]));

        // The thread that serves this client logs the refusal.
        using var client = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
        client.Connect(new UnixDomainSocketEndPoint(host.Listen("logged.sock")));
        client.Send(Encoding.UTF8.GetBytes("{\"jsonrpc\": \"2.0\", \"method\": \"nonsense\"}\n"));
        That(SpinWait.SpinUntil(() => host.Step(0).ViewCount == 1 && threads.Count > 0, TimeSpan.FromSeconds(60)));
        Same(threads[0], Environment.CurrentManagedThreadId);
        GC.Collect();
        CamkitLog.SetHandler(null);
    }

    public static void EveryCallbackIsStaticAndMarkedForIl2Cpp()
    {
        Type callbacks = typeof(CameraHost).Assembly.GetType("Camkit.Interop.Callbacks")!;
        var fields = callbacks.GetFields(BindingFlags.NonPublic | BindingFlags.Static);
        var given = fields.Where(field => field.FieldType.DeclaringType?.Name == "Native").Select(field => (Delegate)field.GetValue(null)!).ToList();
        Same(given.Count, 3);
        foreach (Delegate callback in given)
        {
            CustomAttributeData mark = callback.Method.CustomAttributes.Single(data => data.AttributeType.Name == "MonoPInvokeCallbackAttribute");
            Same((callback.Method.IsStatic, mark.ConstructorArguments[0].Value), (true, (object)callback.GetType()));
        }
    }
}

using System;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using Camkit;
using static Check;

internal static class HostTests
{
    public static void EachMistakeThrowsItsKindAndChangesNothing()
    {
        using CameraHost host = Play(Following);
        Refused(ErrorKind.NotFound, "`ch0/eye`", () => host.SetPriority("ch0/eey", 1));
        Refused(ErrorKind.NotFound, "no view 3", () => host.GetView(3));
        Refused(ErrorKind.OutOfRange, "finite", () => host.SetTarget("hero", new Vec3(double.NaN, 0, 0)));
        Refused(ErrorKind.OutOfRange, "-1", () => host.SetValue("boost", 1, channel: -1));
        Refused(ErrorKind.Invalid, "`name` is null", () => host.SetTarget(null!, default(Vec3)));
        Refused(ErrorKind.Invalid, "NUL", () => host.SetTarget("hero\0", new Vec3(9, 9, 9)));
        Refused(ErrorKind.Invalid, "name 1 of the list is null", () => host.SetInput(0, default, new[] { "aim", null! }));
        Refused(ErrorKind.Invalid, "no camera's handle", () => host.SetProp(default, "half_life", 1));
        Refused(ErrorKind.Invalid, "`entry` is null", () => host.LinkKit(IntPtr.Zero));
        Refused(ErrorKind.Config, "(config text):2", () => host.LoadText("\n="));
        Refused(ErrorKind.WrongState, "start", host.Start);
        At(host.ViewAfter(1).Position, 0, 0, 5);
    }

    public static void AHostThatIsDisposedOfSaysSoAndItsViewsLiveOn()
    {
        CameraHost host = Play(Following);
        CameraView view = host.ViewAfter(1);
        host.Dispose();
        host.Dispose();
        Throws<ObjectDisposedException>(() => host.Step(1));
        Same(view.Camera, "ch0/eye");
    }

    public static void AHostThatIsForgottenClosesWhenItIsCollected()
    {
        // A thread that has ended leaves no stack on which a collector could find the host.
        var thread = new Thread(() => Play(Following).Listen("forgotten.sock"));
        thread.Start();
        thread.Join();
        That(SpinWait.SpinUntil(
            () =>
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                return !File.Exists("forgotten.sock");
            },
            TimeSpan.FromSeconds(60)));
    }

    public static void AStateRollsTheGameBackUnlessItIsDamaged()
    {
        using CameraHost host = Play(Following.Replace("half_life = 0", "half_life = 1"));
        host.Step(1);
        host.SetTarget("hero", new Vec3(8, 0, 0));
        host.Step(1);
        byte[] buffer = new byte[1];
        int length = host.SaveState(ref buffer);
        Vec3 next = host.ViewAfter(1).Position;

        Throws<CamkitException>(() => host.LoadState(buffer.AsSpan(0, length - 1)));
        Throws<CamkitException>(() => host.LoadState(default));
        That(host.ViewAfter(1).Position.X > next.X);
        host.LoadState(buffer.AsSpan(0, length));
        Same(host.ViewAfter(1).Position, next);
    }

    public static void AKitFromTheOptionsRunsApartInTheProber()
    {
        const string Isolated = "kits.isolate = true\nmanager.primary_rig = 'main'\nrigs.main.cameras.eye.type = 'two_shot'";
        using var alone = new CameraHost(new HostOptions { Kits = { "kits" } });
        Refused(ErrorKind.Config, "needs a program to run it in", () => alone.LoadText(Isolated));
        using var host = new CameraHost(new HostOptions { Kits = { "kits" }, Prober = Environment.GetEnvironmentVariable("CAMKIT_PROBER") });
        host.LoadText(Isolated);
        host.Start();
        Same(host.ViewAfter(1).CameraType, "two_shot");
    }

    public static void ThreadsTakeTurns()
    {
        using CameraHost host = Play(Colliding);
        host.Physics = cast => WallAt(3, cast);
        Parallel.For(0, 400, index =>
        {
            host.SetTarget($"t{index}", new Vec3(index, 0, 0));
            Same(host.ViewAfter(0.25).Camera, "ch0/eye");
            At(host.GetTarget($"t{index}").Position, index, 0, 0);
        });
        Same(host.GetFrame().Time, 100);
    }

    public static void ASteadyFrameMakesNoGarbage()
    {
        using CameraHost host = Play(Colliding + "outputs.blur = { by = 'boost' }\n[values]\nboost = 0");
        int casts = 0;
        host.Physics = cast =>
        {
            casts++;
            return cast.IsStoppedBy("wood") && cast.Target == "hero" ? WallAt(3, cast) : throw new InvalidOperationException("the cast is wrong");
        };
        CameraHandle eye = host.GetCameraHandle("ch0/eye");
        TargetHandle hero = host.GetTargetHandle("hero");
        var (moves, buttons, lens) = (new TargetMove[1], new[] { "sprint", "aim" }, new (string, PropValue)[1]);
        byte[] state = Array.Empty<byte>();

        void PlayFrames(int count)
        {
            for (int tick = 0; tick < count; tick++)
            {
                (moves[0], lens[0]) = (new TargetMove(hero, new Vec3(tick, 0, 0)), ("fov", 40 + (tick % 9)));
                host.SetTargets(moves);
                host.SetTarget("rival", new Vec3(0, tick, 0), Quat.Identity);
                host.SetInput(0, new ChannelInput { Look = new Vec2(1, 0) }, buttons);
                host.SetState(0, "running");
                host.SetValue("boost", 0.5);
                host.SetProp(eye, "half_life", 0.1);
                host.SetLens("ch0/eye", lens);
                Frame frame = host.Step(1.0 / 60);
                host.SaveState(ref state);
                CameraView view = host.GetView(frame.MainView!.Value);
                if (view.Camera != "ch0/eye" || host.GetProjection(0, Depth.ZeroToOne)[3, 2] != -1 || host.GetOutput(0, "blur") != 0.5 || host.GetTarget("rival").Position.Y != tick)
                {
                    throw new InvalidOperationException($"frame {tick} is wrong");
                }
            }
        }

        long BytesMadeBy(Action action)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        PlayFrames(10);
        casts = 0;
        Same(BytesMadeBy(() => PlayFrames(1000)), 0);
        That(casts >= 1000);
        That(BytesMadeBy(() => GC.KeepAlive(new object())) > 0);
    }
}

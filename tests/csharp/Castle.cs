using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using Camkit;

/// <summary>The twin of <c>../castle/game.cpp</c>, with its kit in a native plugin.</summary>
internal static class Castle
{
    private const int ClimbTick = 60, SaveTick = 100, LastTick = 240;
    private const double Ceiling = 200;

    public static void Play(bool resumes)
    {
        string[] pack = File.ReadAllText("cameras.pak").Split('\0');
        using var host = new CameraHost(new HostOptions { ReadFile = path => Encoding.UTF8.GetBytes(pack[Array.IndexOf(pack, path) + 1]) });
        host.SetSpace("unreal");
        host.LinkKit(Kit());
        host.Physics = Sweep;
        host.Load("cameras/main.toml");
        host.Start();

        if (resumes)
        {
            host.LoadState(File.ReadAllBytes("castle.save"));
        }
        for (int tick = resumes ? SaveTick + 1 : 1; tick <= LastTick; tick++)
        {
            host.SetTarget("knight", new Vec3(5.0 * tick, tick * (200 - tick) / 50.0, 0), Quat.Identity);
            if (tick == ClimbTick)
            {
                host.SetPriority("ch0/tower", 1);
            }
            Print(tick, host.ViewAfter(1.0 / 60));
            if (tick == SaveTick)
            {
                File.WriteAllBytes("castle.save", host.SaveState());
            }
        }
    }

    [DllImport("castle", EntryPoint = "castle_kit")]
    private static extern IntPtr Kit();

    private static CastHit? Sweep(Cast cast)
    {
        double x = cast.To.X - cast.From.X, y = cast.To.Y - cast.From.Y, rise = cast.To.Z - cast.From.Z;
        double room = Ceiling - cast.Radius - cast.From.Z;
        return cast.IsStoppedBy("stone") && rise > room
            ? new CastHit(room > 0 ? Math.Sqrt((x * x) + (y * y) + (rise * rise)) * room / rise : 0, new Vec3(0, 0, -1))
            : null;
    }

    private static void Print(int tick, CameraView view)
    {
        var (eye, turn) = (view.Position, view.Rotation);
        double[] numbers = { eye.X, eye.Y, eye.Z, turn.X, turn.Y, turn.Z, turn.W, view.Fov, view.Heading };
        var bits = numbers.Select(number => $"{BitConverter.DoubleToInt64Bits(number):x16}");
        Console.WriteLine($"{tick} {view.Camera} {(view.Blending ? 1 : 0)} {(view.Cut ? 1 : 0)} {string.Join(" ", bits)}");
    }
}

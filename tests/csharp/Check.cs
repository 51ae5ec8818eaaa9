using System;
using System.Runtime.CompilerServices;
using Camkit;

/// <summary>What the tests share.</summary>
internal static class Check
{
    /// <summary>A camera that stays 5 m behind the hero. The text ends in its table, so more keys can follow.</summary>
    public const string Following = @"
        manager = { primary_rig = 'main', target = 'hero' }
        world.targets.hero.position = [0, 0, 0]
        [rigs.main.cameras.eye]
        type = 'follow'
        props = { offset = [0, 0, 5], half_life = 0 }
        ";

    public const string Colliding = Following + "stages = [{ type = 'collide', props = { radius = 0.5, half_life = 0, layers = ['stone', 'wood'] } }]\n";

    public static CameraHost Play(string config)
    {
        var host = new CameraHost();
        host.LoadText(config);
        host.Start();
        return host;
    }

    public static CameraView ViewAfter(this CameraHost host, double seconds)
    {
        host.Step(seconds);
        return host.GetView(0);
    }

    /// <summary>All beyond this z is solid.</summary>
    public static CastHit? WallAt(double z, Cast cast)
    {
        double room = z - cast.Radius - cast.From.Z, travel = cast.To.Z - cast.From.Z;
        return travel > room ? new CastHit(Math.Max(room, 0), new Vec3(0, 0, -1), id: 987654321987) : null;
    }

    public static void That(bool condition, [CallerLineNumber] int line = 0) => Same(condition, true, line);

    public static void Same<T>(T found, T expected, [CallerLineNumber] int line = 0)
    {
        if (!Equals(found, expected))
        {
            throw new InvalidOperationException($"line {line}: found {found}, and not {expected}");
        }
    }

    public static void Near(double found, double expected, double within = 1e-6, [CallerLineNumber] int line = 0) =>
        Same(Math.Abs(found - expected) < within ? expected : found, expected, line);

    public static void At(Vec3 found, double x, double y, double z, [CallerLineNumber] int line = 0)
    {
        bool isNear = Math.Abs(found.X - x) + Math.Abs(found.Y - y) + Math.Abs(found.Z - z) < 1e-6;
        Same(isNear ? new Vec3(x, y, z) : found, new Vec3(x, y, z), line);
    }

    public static T Throws<T>(Action action, [CallerLineNumber] int line = 0)
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"line {line}: nothing was thrown");
    }

    public static CamkitException Refused(ErrorKind kind, string cause, Action action, [CallerLineNumber] int line = 0)
    {
        var exception = Throws<CamkitException>(action, line);
        Same(exception.Message.Contains(cause) ? cause : exception.Message, cause, line);
        Same(exception.Kind, kind, line);
        return exception;
    }
}

using System;
using System.Collections.Generic;
using Camkit;
using static Check;

internal static class ValueTests
{
    public static void ValuesAreEqualByTheirParts()
    {
        That(new Vec2(1, 2) == new Vec2(1, 2) && new Vec2(1, 2) != new Vec2(1, 3));
        That(new Vec3(1, 2, 3) == new Vec3(1, 2, 3) && new Vec3(1, 2, 3) != new Vec3(1, 2, 4));
        That(Quat.Identity == new Quat(0, 0, 0, 1) && Quat.Identity != default);
        That(new ScreenRect(0, 0, 1, 1) == new ScreenRect(0, 0, 1, 1) && new ScreenRect(0, 0, 1, 1) != new ScreenRect(0, 0, 1, 2));
        That(new TrackPosition("a", 1) == new TrackPosition("a", 1) && new TrackPosition("a", 1) != new TrackPosition("b", 1));
        Same(new HashSet<Vec3> { new(0, double.NaN, 1), new(-0.0, double.NaN, 1), default }.Count, 2);
    }

    public static void HandlesAreEqualOnlyInTheirOwnHost()
    {
        using CameraHost host = Play(Following), other = Play(Following);
        That(host.GetTargetHandle("hero") == host.GetTargetHandle("hero") && host.GetTargetHandle("hero") != other.GetTargetHandle("hero"));
        That(host.GetCameraHandle("ch0/eye") == host.GetCameraHandle("ch0/eye") && host.GetCameraHandle("ch0/eye") != default);
        Refused(ErrorKind.Stale, "handle", () => host.SetProp(other.GetCameraHandle("ch0/eye"), "half_life", 1));
    }

    public static void AMatrixIsCopiedAColumnAtATime()
    {
        using CameraHost host = Play(Following);
        Mat4 matrix = host.ViewAfter(1).ViewMatrix;
        var (doubles, floats) = (new double[16], new float[17]);
        matrix.CopyTo(doubles);
        matrix.CopyTo(floats);
        Same((doubles[14], floats[14], doubles[15], floats[16]), (-5.0, -5f, 1.0, 0f));
        Throws<ArgumentException>(() => matrix.CopyTo(new double[15]));
        Throws<ArgumentException>(() => matrix.CopyTo(new float[15]));
    }

    public static void NullPropsAreNoneAndOtherNullsAreNamed()
    {
        using CameraHost host = Play(Colliding);
        host.SetProps("ch0/eye", null);
        host.SetStageProps("ch0/eye", 0, null);
        host.SetLens("ch0/eye", null);
        host.PickCamera(0, "follow", null);
        host.AddCamera(new NewCamera("a", "fixed", null) { Keys = null });
        host.AddCamera(new NewCamera("b", "fixed") { Keys = new[] { ("lens", PropValue.Table(null)) } });
        Same(Throws<ArgumentNullException>(() => host.AddCamera(null!)).ParamName, "camera");
        Same(Throws<ArgumentNullException>(() => host.SetGroup("all", null!)).ParamName, "members");
        Same(Throws<ArgumentNullException>(() => PropValue.List(null!)).ParamName, "items");
        Refused(ErrorKind.Invalid, "`viewer`", () => host.Dispatch(default, "ch0/eye"));
        Refused(ErrorKind.Invalid, "`viewer`", () => host.ReleaseDispatch(default));
        Refused(ErrorKind.Invalid, "`viewer`", () => host.SetMainView((string)null!));
    }
}

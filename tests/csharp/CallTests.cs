using System;
using System.IO;
using System.Linq;
using Camkit;
using static Check;

/// <summary>Each call reaches the library with its arguments in their places.</summary>
internal static class CallTests
{
    private const string TwoPlayers = @"
        world.targets = { p1.position = [0, 0, 0], p2.position = [100, 0, 0] }
        values.boost = 0
        [rigs.main.cameras]
        eye = { type = 'follow', props = { offset = [0, 0, 5], half_life = 0 }, outputs.blur = { by = 'boost' } }
        far = { type = 'follow', priority = -1, props = { offset = [0, 0, 20], half_life = 0 } }
        [manager]
        enable_instanced_channels = true
        primary_rig = 'main'
        channels = [{ target = 'p1' }, { target = 'p2' }]";

    public static void AViewHasItsPoseLensAndMatrix()
    {
        using CameraHost host = Play(Following + "lens = { fov = 90, near = 1, far = 11, f_stop = 2, shift = [0.25, 0] }");
        host.SetScreen(200, 100);
        host.SetTarget("hero", new Vec3(1, 2, 3));
        Frame frame = host.Step(0.5);
        Same((frame.Time, frame.Tier, frame.ViewCount, frame.MainView), (0.5, 1, 1, (int?)0));

        CameraView view = host.GetView(0);
        Same((view.Core, view.Winner, view.Camera, view.CameraType), ("ch0/core", "ch0/eye", "ch0/eye", "follow"));
        Same((view.Channel, view.Visible, view.Blending, view.Viewport), ((int?)0, true, false, new ScreenRect(0, 0, 1, 1)));
        Same((view.Fov, view.Near, view.Far, view.Aspect, view.Shift), (90.0, 1.0, 11.0, 2.0, new Vec2(0.25, 0)));
        Same((view.OrthoHalfHeight, view.FocusDistance, view.FStop), ((double?)null, (double?)5, (double?)2));
        At(view.Position, 1, 2, 8);
        At(view.StablePosition, 1, 2, 8);
        Near(Math.Abs(view.Rotation.W * view.StableRotation.W), 1);
        At(new Vec3(view.ViewMatrix[0, 3], view.ViewMatrix[1, 3], view.ViewMatrix[2, 3]), -1, -2, -8);
        Throws<ArgumentOutOfRangeException>(() => _ = view.ViewMatrix[0, 4]);
    }

    public static void AViewIsInTheGamesSpace()
    {
        using CameraHost host = Play(Following + "lens = { fov = 90, near = 1, far = 3 }");
        Refused(ErrorKind.NotFound, "`unity`", () => host.SetSpace("untiy"));
        host.SetSpace(right: Axis.PlusY, up: Axis.PlusZ, forward: Axis.PlusX, unitsPerMetre: 100);
        host.SetProps("ch0/eye", ("offset", new Vec3(-5, 0, 0)));
        host.SetTarget("hero", new Vec3(10, 20, 30));
        CameraView view = host.ViewAfter(1);
        At(view.Position, 10, -480, 30);
        At(view.Subject!.Value, 10, 20, 30);
        Near(view.Heading, 90);
        Same((view.Cut, host.ViewAfter(1).Cut), (true, false));

        Mat4 projection = host.GetProjection(0, Depth.OneToZeroInfinite);
        At(new Vec3(projection[2, 2], projection[2, 3], projection[3, 2]), 0, 100, -1);
    }

    public static void TargetsMoveByNameHandleSampleAndGroup()
    {
        using CameraHost host = Play(TwoPlayers);
        host.SetTargets(new[] { new TargetMove(host.GetTargetHandle("p1"), new Vec3(2, 0, 0), new Quat(0, 1, 0, 0)) });
        At(host.ViewAfter(0.5).Position, 2, 0, 5);
        At(host.GetTarget("p1").Velocity, 4, 0, 0);
        Near(Math.Abs(host.GetTarget("p1").Rotation.Y), 1);

        host.WarpTarget("p1", new Vec3(10, 0, 0), Quat.Identity);
        host.AddTargetSample("p1", new Vec3(10, 0, 0));
        host.AddTargetSample("p1", new Vec3(20, 0, 0));
        host.SetSampleFraction(0.25);
        At(host.ViewAfter(1).Position, 12.5, 0, 5);

        host.SetTarget("p3", new Vec3(0, 0, 0));
        host.SetGroup("both", new GroupMember("p3", 1, 0), new GroupMember("p1", 1, 0));
        host.AddGroupMember("both", new GroupMember("p2", 3, 0));
        host.RemoveGroupMember("both", "p1");
        host.SetChannelTarget(0, "both");
        host.RebaseOrigin(new Vec3(5, 1, 2));
        At(host.ViewAfter(1).Position, 70, -1, 3);
        host.RemoveTarget("p1");
        Throws<CamkitException>(() => host.GetTargetHandle("p1"));
    }

    public static void TargetsRideTracks()
    {
        using CameraHost host = Play(Following + "[world.tracks.lane]\npoints = [[0, 0, 0], [0, 0, -100]]\nwidth = 8");
        host.WarpTarget("hero", new TrackPosition("lane", 10));
        host.SetTarget("hero", new TrackPosition("lane", 30, 1, 2));
        At(host.ViewAfter(1).Position, 1, 2, -25);
        TrackPosition place = host.GetTarget("hero").OnTrack!.Value;
        Same(place.Track, "lane");
        At(new Vec3(place.Along, place.Across, place.Above), 30, 1, 2);

        TrackSurface lane = host.GetTrack("lane");
        Near(lane.Length, 100);
        At(lane.Slices[0].Left, -4, 0, 0);
        At(lane.Slices[lane.Slices.Count - 1].Right, 4, 0, -100);
    }

    public static void PrioritiesInfluencesDispatchesAndPicksChooseTheCamera()
    {
        using CameraHost host = Play(TwoPlayers);
        (Action Call, string Drawn)[] steps =
        {
            (() => host.SetPriority("ch0/far", 5), "ch0/far"),
            (() => host.DisableCamera("ch0/far"), "ch0/eye"),
            (() => host.EnableCamera("ch0/far"), "ch0/far"),
            (() => host.AddInfluence("scope", "eye", 10, "p2"), "ch0/far"),
            (() => host.AddInfluence("scope", "eye", 10, "p1"), "ch0/eye"),
            (() => host.RemoveInfluence("scope", "p1"), "ch0/far"),
            (() => host.Dispatch(0, "ch1/eye"), "ch1/eye"),
            (() => host.ReleaseDispatch("ch0/core"), "ch0/far"),
            (() => host.RemoveCamera("ch0/far"), "ch0/eye"),
        };
        foreach (var (call, drawn) in steps)
        {
            call();
            Same(host.ViewAfter(0.1).Camera, drawn);
        }
        host.PickCamera(0, "fixed", ("position", new Vec3(1, 2, 3)));
        At(host.ViewAfter(0.1).Position, 1, 2, 3);
        host.ReleasePick(0);
        At(host.ViewAfter(0.1).Position, 0, 0, 5);
    }

    public static void ChannelsComeAndGoWithTheirOwnValues()
    {
        using CameraHost host = Play(TwoPlayers);
        host.SetValue("boost", 0.25);
        host.SetValue("boost", 0.5, channel: 1);
        host.SetMainView(1);
        Same(host.Step(0.1).MainView, 1);
        Same((host.GetOutput(0, "blur"), host.GetOutput(1, "blur"), host.GetOutput(0, "fog")), ((double?)0.25, (double?)0.5, (double?)null));

        CameraHandle eye = host.GetCameraHandle("ch0/eye");
        host.Restamp(0, 1);
        Same(host.GetCameraName(eye), "ch1/eye");
        host.SetActiveChannelCount(1);
        Same(host.Step(0).ViewCount, 1);
        host.EnableChannel(1);
        Same(host.Step(0).ViewCount, 2);
        host.DisableChannel(0);
        Same(host.ViewAfter(0).Channel, 1);
    }

    public static void PropsOfEveryKindReachACameraItsLensAndItsStages()
    {
        using CameraHost host = Play(Colliding + "[values]\nboost = 0.25\n[world.colliders.wall]\nbox = { center = [0, 0, 20], size = [99, 99, 2] }\nlayers = ['stone']");
        host.SetProps("ch0/eye", ("offset", PropValue.Default), ("half_life", 0));
        PropValue curve = PropValue.List(new Vec2(0, 40), PropValue.List(1, 80));
        host.SetLens("ch0/eye", ("fov", PropValue.Table(("by", "boost"), ("curve", curve), ("smooth", false))));
        At(host.ViewAfter(1).Position, 0, 4, 7);
        Near(host.GetView(0).Fov, 50);

        CameraHandle eye = host.GetCameraHandle("ch0/eye");
        host.SetProps("ch0/eye", ("offset", new Vec3(0, 0, 30)));
        host.SetStageProps("ch0/eye", 0, ("radius", 3), ("avoid", "close_in"));
        Near(host.ViewAfter(1).Position.Z, 16, within: 0.05);
        host.SetStageProp(eye, 0, "radius", 4);
        Near(host.ViewAfter(1).Position.Z, 15, within: 0.05);
        host.SetStageEnabled(eye, 0, false);
        At(host.ViewAfter(1).Position, 0, 0, 30);

        host.SetProp(eye, "half_life", 1000);
        host.SetTarget("hero", new Vec3(10, 0, 0));
        Near(host.ViewAfter(1).Position.X, 0, within: 0.1);
        host.SettleCamera("ch0/eye");
        At(host.ViewAfter(0).Position, 10, 0, 30);
    }

    public static void ACameraIsAddedOnlyToTheRigThatItsTokenStamped()
    {
        using CameraHost host = Play(Following);
        host.Step(0);
        FrameEvent stamped = Enumerable.Range(0, host.GetFrame().EventCount).Select(host.GetEvent).Single(read => read.Name == "stamped");
        That(stamped is { Channel: 0, Message: null } && stamped.Json.Contains("\"token\""));
        var aim = new NewCamera("aim", "follow", ("offset", new Vec3(1, 0, 2)))
        {
            Parent = stamped.Entity,
            Token = stamped.Token,
            Priority = 3,
            Keys = new[] { ("lens", PropValue.Table(("fov", 30))) },
        };
        Same(host.GetCameraName(host.AddCamera(aim)), "ch0/aim");
        At(host.ViewAfter(0.1).Position, 1, 0, 2);
        Same(host.GetView(0).Fov, 30);
        host.RemoveCamera("ch0/aim");
        host.Restamp(0, 0);
        Refused(ErrorKind.Stale, "token", () => host.AddCamera(aim));
    }

    public static void InputStateAndImpulsesReachTheCameras()
    {
        using CameraHost host = Play(@"
            kits.folders = ['kits']
            manager = { primary_rig = 'main', arbiter = { type = 'state', props.states = [{ state = 'flying', camera = 'free' }] } }
            [rigs.main.cameras]
            still = { type = 'fixed', priority = 1, props.position = [0, 0, 0], stages = [{ type = 'impulse' }] }
            free = { type = 'fly', clock = 'real' }");
        host.AddImpulse(direction: new Vec3(1, 0, 0), position: default(Vec3), channel: 0);
        That(host.ViewAfter(0.02) is { Position: { X: > 0 }, StablePosition: { X: 0 } });
        host.SetReducedMotion(0, 1);
        At(host.ViewAfter(0.001).Position, 0, 0, 0);

        host.SetState(0, "flying");
        Vec3 start = host.ViewAfter(0.1).Position;
        host.SetInput(0, new ChannelInput { Move = new Vec2(1, 0) }, new[] { "up" });
        host.Step(0, realSeconds: 1);
        That(host.GetView(0).Position.X > start.X + 1 && host.GetView(0).Position.Y > start.Y + 1);
    }

    public static void UpAndACarrierTurnTheOffset()
    {
        using CameraHost host = Play(Following);
        host.SetUp(0, new Vec3(0, 0, 1));
        At(host.ViewAfter(1).Position, 0, -5, 0);
        host.ResetUp(0);
        host.Step(2);
        At(host.ViewAfter(2).Position, 0, 0, 5);
        host.SetUpAwayFrom(0, new Vec3(0, 0, 10));
        At(host.ViewAfter(1).Position, 0, 5, 0);
        host.SetUpToTarget(0);
        At(host.ViewAfter(1).Position, 0, 0, 5);

        host.SetTarget("train", default, Quat.Identity);
        host.SetAboard(0, "train");
        host.Step(1);
        host.SetTarget("train", default, new Quat(0, Math.Sqrt(0.5), 0, Math.Sqrt(0.5)));
        At(host.ViewAfter(1).Position, 5, 0, 0);
    }

    public static void AGameRecordsListensSavesItsPropsAndChangesLevel()
    {
        File.WriteAllText("één.toml", Following);
        File.WriteAllText("two.toml", TwoPlayers);
        using (var host = CameraHost.Open("één.toml", new HostOptions { Watch = false }))
        {
            host.Record("run.jsonl");
            That(File.Exists(host.Listen("game.sock")));
            host.SetLens("ch0/eye", ("fov", 44));
            That(host.SaveProps("ch0/eye").EndsWith("één.toml", StringComparison.Ordinal) && File.ReadAllText("één.toml").Contains("44"));
            That(host.CallJson("explain", "{\"channel\": 0}").Contains("\"winner\""));
            host.BeginLoadStage("two.toml");
            Same(host.Step(0).ViewCount, 0);
            host.LoadStageComplete();
            Same(host.Step(0).ViewCount, 2);
        }
        That(File.ReadAllText("run.jsonl").Contains("load_stage_complete") && !File.Exists("game.sock"));
    }
}

using System;
using Camkit;

using CameraHost host = CameraHost.Open("camkit.toml");
for (int tick = 1; tick <= 60; tick++)
{
    host.SetTarget("hero", new Vec3(tick / 10.0, 0, 0));
    Frame frame = host.Step(1.0 / 60);
    for (int index = 0; index < frame.ViewCount; index++)
    {
        CameraView view = host.GetView(index);
        Console.WriteLine($"{view.Camera} is at {view.Position}");
    }
}
try
{
    host.SetProps("ch0/eye", ("offset", new Vec3(0, 3, 8)), ("half_life", 0.2));
    host.SetPriority("ch0/aim", 10);
}
catch (CamkitException error) when (error.Kind == ErrorKind.NotFound)
{
    Console.Error.WriteLine(error.Message);
}
host.Physics = cast =>
{
    double room = cast.From.Y - cast.Radius, drop = cast.From.Y - cast.To.Y;
    if (!cast.IsStoppedBy("ground") || drop <= room) return null;
    var way = new Vec3(cast.To.X - cast.From.X, drop, cast.To.Z - cast.From.Z);
    double length = Math.Sqrt(way.X * way.X + way.Y * way.Y + way.Z * way.Z);
    return new CastHit(room > 0 ? length * room / drop : 0, normal: new Vec3(0, 1, 0), id: 1);
};
host.Step(1.0 / 60);
byte[] saved = host.SaveState();

var options = new HostOptions { ReadFile = path => System.IO.File.Exists(path) ? System.IO.File.ReadAllBytes(path) : null };
using CameraHost resumed = CameraHost.Open("camkit.toml", options);
resumed.LoadState(saved);

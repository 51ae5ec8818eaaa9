using System;
using System.Text;
using System.Threading;
using Camkit;
using static Check;

#pragma warning disable SYSLIB0006

/// <summary>Calls that are cut short, each of which needs a process of its own.</summary>
internal static class Interruptions
{
    public static void Exit(string callback)
    {
        using CameraHost host = Make(callback, () => Environment.Exit(0), out Action call);
        call();
        throw new InvalidOperationException("it did not exit");
    }

    /// <summary>Only Mono can. The callback does it once, and then another thread does, at whatever moment.</summary>
    public static void Abort(string callback)
    {
        bool abortsItself = true;
        void Act()
        {
            if (abortsItself)
            {
                abortsItself = false;
                Thread.CurrentThread.Abort("why");
            }
        }
        using CameraHost host = Make(callback, Act, out Action call);
        for (int round = 0; round < 30; round++)
        {
            using var isCalling = new ManualResetEventSlim();
            object? state = null;
            var thread = new Thread(() =>
            {
                try
                {
                    while (true)
                    {
                        call();
                        isCalling.Set();
                    }
                }
                catch (ThreadAbortException abort)
                {
                    state = abort.ExceptionState;
                }
            });
            thread.Start();
            if (round > 0)
            {
                isCalling.Wait();
                Thread.Sleep(2);
                thread.Abort("why");
            }
            thread.Join();
            Same(state, "why");
            Same(host.Step(1).ViewCount, 1);
        }
        CamkitLog.SetHandler(null);
    }

    /// <summary>A host, and a call in which that callback does the act.</summary>
    private static CameraHost Make(string callback, Action act, out Action call)
    {
        string config = Colliding;
        bool isPlaying = false;
        byte[] Read(string path)
        {
            if (isPlaying && callback == "read")
            {
                act();
            }
            return Encoding.UTF8.GetBytes(config);
        }
        var host = CameraHost.Open("main.toml", new HostOptions { ReadFile = Read });
        (isPlaying, config) = (true, "[");
        if (callback == "log")
        {
            CamkitLog.SetHandler((_, _) => act());
        }
        host.Physics = _ =>
        {
            act();
            return null;
        };
        call = callback == "cast" ? () => host.Step(1) : new Action(host.Reload);
        return host;
    }
}

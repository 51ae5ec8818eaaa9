using System;
using System.Text;
using System.Threading;
using Camkit;
using static Check;

/// <summary>Callbacks that never return, each of which needs a process of its own.</summary>
internal static class Interruptions
{
    public static void Exit(string callback)
    {
        using CameraHost host = Make(callback, () => Environment.Exit(0), out Action call);
        call();
        throw new InvalidOperationException("it did not exit");
    }

    /// <summary>Only Mono can.</summary>
    public static void Abort(string callback)
    {
        using var entered = new ManualResetEventSlim();
        bool wentOn = false;
        object? state = null;
        void Hang()
        {
            if (!entered.IsSet)
            {
                entered.Set();
                Thread.Sleep(Timeout.Infinite);
            }
        }
        using CameraHost host = Make(callback, Hang, out Action call);
        var thread = new Thread(() =>
        {
            try
            {
                call();
            }
            catch (ThreadAbortException abort)
            {
                state = abort.ExceptionState;
            }
            wentOn = true;
        });
        thread.Start();
        entered.Wait();
        Thread.Sleep(100);
#pragma warning disable SYSLIB0006
        thread.Abort("why");
#pragma warning restore SYSLIB0006
        thread.Join();
        Same((wentOn, state), (false, (object?)"why"));
        Same(host.Step(1).ViewCount, 1);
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

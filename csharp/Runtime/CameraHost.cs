#nullable enable

using System;
using System.Linq;
using System.Threading;

namespace Camkit
{
    using Interop;

    /// <summary>A game's cameras. Any thread may call, and calls take turns. One that is refused throws <see cref="CamkitException"/>.</summary>
    public sealed unsafe partial class CameraHost : IDisposable
    {
        private readonly Call turn = new();

        /// <summary>A host in its lobby, with no config. <see cref="Load"/> one, and then <see cref="Start"/>.</summary>
        public CameraHost(HostOptions? options = null)
        {
            options ??= new HostOptions();
            using Call call = turn.Begin();
            call.ReadFile = options.ReadFile;
            var given = new Native.Options
            {
                size = Native.Options.Size,
                no_watch = options.Watch ? 0u : 1u,
                kits = call.TextList(options.Kits.ToArray()),
                prober = call.Text(options.Prober),
                read_file = call.ReadFile is null ? IntPtr.Zero : Callbacks.ReadFile,
            };
            ulong host;
            call.Check(Native.camkit_host_create(&given, &host));
            call.Host = host;
        }

        /// <summary>The library's version, such as "1.0.0".</summary>
        public static string Version => Names.Read(Native.camkit_host_version());

        /// <summary>Loads a config and its kits, and starts play.</summary>
        public static CameraHost Open(string path, HostOptions? options = null)
        {
            var host = new CameraHost(options);
            try
            {
                host.Load(path);
                host.Start();
                return host;
            }
            catch
            {
                host.Dispose();
                throw;
            }
        }

        /// <summary>Adds a kit from a native library of the game's, by the address of its entry. The library must outlast the host.</summary>
        public void LinkKit(IntPtr entry)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_link_kit(call.Host, (void*)entry));
        }

        /// <summary>Puts calls, frames and casts in the space of "unity", "godot" or another engine, before the first step.</summary>
        public void SetSpace(string preset)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_space_preset(call.Host, call.Text(preset)));
        }

        /// <summary>The same, for any three different axes and any unit of length.</summary>
        public void SetSpace(Axis right, Axis up, Axis forward, double unitsPerMetre = 1)
        {
            using Call call = Begin();
            var space = new Native.Space { size = Native.Space.Size, right = right, up = up, forward = forward, units_per_metre = unitsPerMetre };
            call.Check(Native.camkit_host_set_space(call.Host, &space));
        }

        /// <summary>Makes this file the config. Only the difference from the running one is applied, and nothing if it is refused.</summary>
        public void Load(string path)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_load(call.Host, call.Text(path)));
        }

        /// <summary>Like <see cref="Load"/>, from TOML text.</summary>
        public void LoadText(string config)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_load_text(call.Host, call.Text(config)));
        }

        /// <summary>Leaves the lobby, and spawns the rigs.</summary>
        public void Start()
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_start(call.Host));
        }

        /// <summary>Despawns the rigs for the game's next level, whose config may be another file.</summary>
        public void BeginLoadStage(string? path = null)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_begin_load_stage(call.Host, call.Text(path)));
        }

        /// <summary>Spawns the rigs afresh.</summary>
        public void LoadStageComplete()
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_load_stage_complete(call.Host));
        }

        /// <summary>Reads the config and the kits now. The next frame's events tell what was applied or refused.</summary>
        public void Reload()
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_reload(call.Host));
        }

        /// <summary>Records the game to a file on disk, for <c>camkit replay</c>, until the host is disposed of.</summary>
        public void Record(string path)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_record(call.Host, call.Text(path)));
        }

        /// <summary>Opens the control socket, through which tools steer the game, and returns its path.</summary>
        public string Listen(string? socket = null)
        {
            using Call call = Begin();
            byte* path;
            call.Check(Native.camkit_host_listen(call.Host, call.Text(socket), &path));
            return Names.Read(path);
        }

        /// <summary>Calls any method of the protocol with a JSON object, and returns JSON.</summary>
        public string CallJson(string method, string? parameters = null)
        {
            using Call call = Begin();
            byte* result;
            call.Check(Native.camkit_host_call(call.Host, call.Text(method), call.Text(parameters), &result));
            return Names.Read(result);
        }

        /// <summary>Closes the host's socket, kits and recording.</summary>
        public void Dispose()
        {
            using Call call = turn.Begin();
            Close();
            GC.SuppressFinalize(this);
        }

        /// <summary>Closes a host that was never disposed of.</summary>
        ~CameraHost()
        {
            // A call may still be running: the host's last, or one whose callback is ending the process and so never returns.
            if (Monitor.TryEnter(turn))
            {
                Close();
                Monitor.Exit(turn);
            }
            else if (!Environment.HasShutdownStarted && !AppDomain.CurrentDomain.IsFinalizingForUnload())
            {
                GC.ReRegisterForFinalize(this);
            }
        }

        private void Close()
        {
            if (turn.Host != 0)
            {
                _ = Native.camkit_host_close(turn.Host);
                turn.Host = 0;
            }
        }

        private Call Begin()
        {
            Call call = turn.Begin();
            GC.KeepAlive(this);
            if (call.Host == 0)
            {
                call.Dispose();
                throw new ObjectDisposedException(nameof(CameraHost));
            }
            return call;
        }
    }
}

#nullable enable

using System;

namespace Camkit
{
    using Interop;

    /// <summary>Returns the first thing in the sphere's way, or null. It may call no host.</summary>
    public delegate CastHit? CastHandler(Cast cast);

    /// <summary>A sphere to sweep between two points, which may be the same. It lasts until the handler returns.</summary>
    public readonly ref struct Cast
    {
        private readonly Native.Cast cast;

        internal unsafe Cast(in Native.Cast cast, Names names)
        {
            this.cast = cast;
            (Camera, Target) = (names.Find(cast.camera), names.Find(cast.target));
            Layers = names.FindAll(cast.layers, (int)cast.layer_count);
        }

        /// <summary>Where its centre starts.</summary>
        public Vec3 From => cast.from;

        /// <summary>Where its centre ends, if nothing is in the way.</summary>
        public Vec3 To => cast.to;

        /// <summary>At 0, it is a ray.</summary>
        public double Radius => cast.radius;

        /// <summary>The channel that it is made for.</summary>
        public int? Channel => Indexes.From(cast.channel);

        /// <summary>The camera that it is made for, such as "ch0/follow". A mover's or an arbiter's has none.</summary>
        public string? Camera { get; }

        /// <summary>What that camera follows, or that mover moves. Let the cast through its body.</summary>
        public string? Target { get; }

        /// <summary>The names of the only layers that stop it. If there are none, all do.</summary>
        public ReadOnlySpan<string> Layers { get; }

        /// <summary>Whether a body in that layer stops it.</summary>
        public bool IsStoppedBy(string layer) => Layers.IsEmpty || Layers.IndexOf(layer) >= 0;
    }

    /// <summary>Where a cast stopped.</summary>
    public readonly struct CastHit
    {
        /// <summary>From its fields.</summary>
        public CastHit(double distance, Vec3 normal, ulong? id = null) => (Distance, Normal, Id) = (distance, normal, id);

        /// <summary>How far the sphere's centre travelled. It is 0 if the sphere started inside something.</summary>
        public double Distance { get; }

        /// <summary>The normal of the surface, which from inside is the way out.</summary>
        public Vec3 Normal { get; }

        /// <summary>The game's own number for what it met.</summary>
        public ulong? Id { get; }
    }
}

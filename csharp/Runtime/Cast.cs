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

        internal Cast(in Native.Cast cast)
        {
            this.cast = cast;
        }

        /// <summary>Where its centre starts.</summary>
        public Vec3 From => cast.from;

        /// <summary>Where its centre ends, if nothing is in the way.</summary>
        public Vec3 To => cast.to;

        /// <summary>At 0, it is a ray.</summary>
        public double Radius => cast.radius;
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

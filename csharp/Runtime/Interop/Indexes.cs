#nullable enable

namespace Camkit.Interop
{
    /// <summary>Channels, views and stages, which C counts with unsigned numbers.</summary>
    internal static class Indexes
    {
        private const uint None = uint.MaxValue;

        public static int? From(uint index) => index == None ? null : (int)index;

        /// <summary>A negative one is refused here, since -1 would mean none.</summary>
        public static uint To(int? index) => index switch
        {
            null => None,
            < 0 => throw new CamkitException(ErrorKind.OutOfRange, $"{index} is out of range: an index or a count is at least 0"),
            _ => (uint)index,
        };
    }
}

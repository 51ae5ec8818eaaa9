#nullable enable

namespace Camkit
{
    using Interop;

    /// <summary>The outcome of a step.</summary>
    public readonly struct Frame
    {
        private readonly Native.Frame frame;

        internal Frame(in Native.Frame frame) => this.frame = frame;

        /// <summary>Seconds played.</summary>
        public double Time => frame.time;

        /// <summary>1, 2 or 3.</summary>
        public int Tier => (int)frame.tier;

        /// <summary>There is a view for each channel that has a core, and then one for each free core in use.</summary>
        public int ViewCount => (int)frame.view_count;

        /// <summary>The index of the main view.</summary>
        public int? MainView => Indexes.From(frame.main_view);

        /// <summary>How many things have happened since the last frame.</summary>
        public int EventCount => (int)frame.event_count;
    }
}

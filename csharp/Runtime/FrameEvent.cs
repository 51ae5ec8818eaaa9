#nullable enable

namespace Camkit
{
    using Interop;

    /// <summary>Something that happened since the last frame. What its kind does not have is null.</summary>
    public readonly struct FrameEvent
    {
        internal unsafe FrameEvent(in Native.Event read, Names names)
        {
            (Name, Channel, Token) = (names.Find(read.name) ?? "", Indexes.From(read.channel), read.token == 0 ? null : read.token);
            (Camera, Core, Entity) = (names.Find(read.camera), names.Find(read.core), names.Find(read.entity));
            (From, To, Kit) = (names.Find(read.from), names.Find(read.to), names.Find(read.kit));
            (Target, Trigger) = (names.Find(read.target), names.Find(read.trigger));
            (Message, Json) = (*read.message == 0 ? null : Names.Read(read.message), Names.Read(read.json));
        }

        /// <summary>Its kind, such as "trigger_entered".</summary>
        public string Name { get; }

        /// <summary>The channel that it concerns.</summary>
        public int? Channel { get; }

        /// <summary>The camera that won, or is shared.</summary>
        public string? Camera { get; }

        /// <summary>The core that spawned, blends or has the main view.</summary>
        public string? Core { get; }

        /// <summary>The camera that a blend leaves.</summary>
        public string? From { get; }

        /// <summary>The camera that a blend goes to.</summary>
        public string? To { get; }

        /// <summary>The target that crossed a trigger, or was lost.</summary>
        public string? Target { get; }

        /// <summary>That trigger.</summary>
        public string? Trigger { get; }

        /// <summary>The kit that came, went or faulted.</summary>
        public string? Kit { get; }

        /// <summary>The root of the rig that was stamped.</summary>
        public string? Entity { get; }

        /// <summary>That stamp's token.</summary>
        public ulong? Token { get; }

        /// <summary>What is wrong, if anything is. Show it to someone.</summary>
        public string? Message { get; }

        /// <summary>The whole event, as the protocol writes it.</summary>
        public string Json { get; }
    }
}

#nullable enable

using System;

namespace Camkit
{
    using Interop;

    /// <summary>The value of a prop, as a config would have it. It converts from a number, a bool, text and a vector.</summary>
    public readonly struct PropValue
    {
        private enum Form { Default, Number, Bool, Text, Vec2, Vec3, List, Table }

        private readonly Form form;
        private readonly Vec3 numbers;
        private readonly object? contents;

        private PropValue(Form form, Vec3 numbers = default, object? contents = null) =>
            (this.form, this.numbers, this.contents) = (form, numbers, contents);

        /// <summary>Gives a prop its default back.</summary>
        public static PropValue Default => default;

        /// <summary>A number, which may be whole.</summary>
        public static implicit operator PropValue(double number) => new(Form.Number, new Vec3(number, 0, 0));

        /// <summary>A bool.</summary>
        public static implicit operator PropValue(bool flag) => new(Form.Bool, new Vec3(flag ? 1 : 0, 0, 0));

        /// <summary>A choice, or a name.</summary>
        public static implicit operator PropValue(string text) => new(Form.Text, contents: text);

        /// <summary>Two numbers.</summary>
        public static implicit operator PropValue(Vec2 pair) => new(Form.Vec2, new Vec3(pair.X, pair.Y, 0));

        /// <summary>A vector.</summary>
        public static implicit operator PropValue(Vec3 vector) => new(Form.Vec3, vector);

        /// <summary>A list of values.</summary>
        public static PropValue List(params PropValue[] items) =>
            new(Form.List, contents: Array.ConvertAll(items ?? throw new ArgumentNullException(nameof(items)), item => ((string?)null, item)));

        /// <summary>A table of further props.</summary>
        public static PropValue Table(params (string Name, PropValue Value)[]? props) => new(Form.Table, contents: props?.Clone());

        /// <summary>Null stands for no props.</summary>
        internal static uint Count((string Name, PropValue Value)[]? props) => (uint)(props?.Length ?? 0);

        internal static unsafe Native.Prop* Write(Call call, ReadOnlySpan<(string Name, PropValue Value)> props)
        {
            Native.Prop* written = call.Allocate<Native.Prop>(props.Length);
            for (int index = 0; index < props.Length; index++)
            {
                written[index] = props.At(index).Value.Write(call, props.At(index).Name);
            }
            return written;
        }

        private unsafe Native.Prop Write(Call call, string? name)
        {
            var prop = new Native.Prop { size = Native.Prop.Size, name = call.Text(name), number = numbers.X };
            switch (form)
            {
                case Form.Vec2 or Form.Vec3:
                    prop.kind = Native.PropKind.Numbers;
                    prop.numbers = (double*)call.Allocate<Vec3>(1);
                    *(Vec3*)prop.numbers = numbers;
                    prop.count = form == Form.Vec2 ? 2u : 3u;
                    break;
                case Form.List or Form.Table:
                    var items = ((string, PropValue)[]?)contents;
                    prop.kind = form == Form.List ? Native.PropKind.List : Native.PropKind.Table;
                    prop.items = Write(call, items);
                    prop.count = Count(items);
                    break;
                case Form.Text:
                    prop.kind = Native.PropKind.Text;
                    prop.text = call.Text((string?)contents);
                    break;
                case Form.Number or Form.Bool:
                    prop.kind = form == Form.Bool ? Native.PropKind.Bool : Native.PropKind.Number;
                    break;
                default:
                    prop.kind = Native.PropKind.Default;
                    break;
            }
            return prop;
        }
    }
}

using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Camkit;

internal static class Layouts
{
    /// <summary>Binds every import, and prints where this runtime puts each field, for a C compiler to hold against the header.</summary>
    public static void PrintAsAssertionsInC()
    {
        Type native = typeof(CameraHost).Assembly.GetType("Camkit.Interop.Native")!;
        Array.ForEach(native.GetMethods(BindingFlags.NonPublic | BindingFlags.Static), Marshal.Prelink);
        Console.WriteLine("#include <camkit_host.h>");
        foreach (Type type in native.GetNestedTypes().Where(type => type.IsValueType && !type.IsEnum))
        {
            string name = "CamkitHost" + type.Name;
            Assert($"sizeof({name})", type.GetProperty("Size")!.GetValue(null)!);
            Assert($"sizeof({name})", Marshal.SizeOf(type));
            foreach (FieldInfo field in type.GetFields())
            {
                Assert($"offsetof({name}, {field.Name})", Marshal.OffsetOf(type, field.Name));
                Assert($"sizeof(({name} *)0)->{field.Name}", SizeOf(field.FieldType));
            }
        }
    }

    private static int SizeOf(Type type) =>
        type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? type.GetEnumUnderlyingType() : type);

    private static void Assert(string expression, object value) => Console.WriteLine($"_Static_assert({expression} == {value}, \"\");");
}

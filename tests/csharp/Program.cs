using System;
using System.Linq;
using System.Reflection;
using Camkit;

internal static class Program
{
    private static void Main(string[] arguments)
    {
        switch (arguments[0])
        {
            case "test":
                RunTests();
                break;
            case "layouts":
                Layouts.PrintAsAssertionsInC();
                break;
            case "play" or "resume":
                Castle.Play(resumes: arguments[0] == "resume");
                break;
            case "exit":
                Interruptions.Exit(arguments[1]);
                break;
            case "abort":
                Interruptions.Abort(arguments[1]);
                break;
            default:
                throw new ArgumentException(arguments[0]);
        }
    }

    /// <summary>A test is a public method of a class whose name ends in "Tests".</summary>
    private static void RunTests()
    {
        var suites = typeof(Program).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal));
        foreach (MethodInfo test in suites.SelectMany(suite => suite.GetMethods(BindingFlags.Public | BindingFlags.Static)))
        {
            Console.WriteLine(test.Name);
            test.Invoke(null, null);
        }
        Console.WriteLine(CameraHost.Version);
    }
}

using UnityEngine;

/// <summary>Runs the behaviour on the manual's page for Unity.</summary>
static class UnityLoopTests
{
    public static void ItStepsAndDraws()
    {
        var rules = new Rules();
        rules.Start();
        for (int i = 0; i < 150; i++) rules.FixedUpdate();
        rules.OnDrawGizmos();
        Check.Equal(rules.game.Tick, 150);
        Check.True(Debug.Lines.Contains("Shot") && Gizmos.Drawn > 0);
    }
}

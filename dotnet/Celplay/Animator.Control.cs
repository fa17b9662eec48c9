using System.Numerics;

namespace Celplay;

public sealed unsafe partial class Animator
{
    /// <summary>The present state, or null without a machine.</summary>
    public string? State => Leave(Text.Name(celplay_state(Enter())));

    /// <summary>How long it has been in that state.</summary>
    public TimeSpan TimeInState => Seconds.ToTime(Leave(celplay_time_in_state(Enter())));

    /// <summary>Puts it under a machine's control, in the default state.</summary>
    public void SetMachine(Machine machine)
    {
        using var loan = Machine.Lend(machine);
        Check(celplay_set_machine(Enter(), loan.Pointer));
    }

    /// <summary>
    /// Swaps in a new version of its machine, and keeps the state, the clip and the parameters by name.
    /// </summary>
    public void ReloadMachine(Machine machine)
    {
        using var loan = Machine.Lend(machine);
        Check(celplay_reload_machine(Enter(), loan.Pointer));
    }

    /// <summary>Enters a state at once, whatever the transitions say.</summary>
    public void ForceState(string name) => Check(celplay_force_state(Enter(), name));

    /// <summary>Sets a bool parameter.</summary>
    public void SetBool(string name, bool value) => Check(celplay_set_bool(Enter(), name, value));

    /// <inheritdoc cref="SetBool(string, bool)"/>
    public void SetBool(Parameter parameter, bool value) => Check(celplay_set_bool_at(Enter(), parameter.Index, value));

    /// <summary>Sets a number parameter. NaN and infinity are ignored.</summary>
    public void SetNumber(string name, float value) => Check(celplay_set_number(Enter(), name, value));

    /// <inheritdoc cref="SetNumber(string, float)"/>
    public void SetNumber(Parameter parameter, float value) =>
        Check(celplay_set_number_at(Enter(), parameter.Index, value));

    /// <summary>Sets a trigger. It stays set until a transition uses it, or its buffer runs out.</summary>
    public void Trigger(string name) => Check(celplay_trigger(Enter(), name));

    /// <inheritdoc cref="Trigger(string)"/>
    public void Trigger(Parameter parameter) => Check(celplay_trigger_at(Enter(), parameter.Index));

    /// <summary>Takes back a trigger that no transition has used.</summary>
    public void ResetTrigger(string name) => Check(celplay_reset_trigger(Enter(), name));

    /// <summary>A parameter's value, with 1 and 0 for a bool or a trigger.</summary>
    public float GetParameter(string name)
    {
        var value = celplay_parameter(Enter(), name);
        Check(!float.IsNaN(value));
        return value;
    }

    /// <summary>
    /// Shows the clip that a selector picks for this vector, and keeps the phase. Call it on every update.
    /// </summary>
    public void Select(Selector selector, Vector2 value)
    {
        using var loan = Selector.Lend(selector);
        Check(celplay_select(Enter(), loan.Pointer, value.X, value.Y));
    }

    /// <summary>The same for a selector by number.</summary>
    public void Select(Selector selector, float value) => Select(selector, new Vector2(value, 0));
}

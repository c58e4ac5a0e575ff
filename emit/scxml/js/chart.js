// Joins the rules to the document's chart. The processor calls enter, exit, guard and act;
// they do nothing, and every guard is false, unless the rules are waiting for a run.
function createChart(outline) {
  var START = -2;
  var SETTLE = -1;
  var run = null; // the event at which the rules have paused
  var core = createCore(function (chart, self, event) {
    run = event;
  });
  var hooks = core.charts[0];
  var live = false;
  var queued = 0; // how many of this run's raises the processor has been given
  var recalled = 0; // and how many it has reached
  var entered = []; // by state, whether the processor has ever entered it
  var visits = []; // the states that a restore has yet to lead the processor to
  var lastChild = []; // by state, its child that is active or was when it was last left
  var wantedChild = [];

  // Gives the events that begin the run, or null if no transition could be taken in it.
  function opening() {
    if (run === SETTLE) return SETTLE in outline.events || core.raised() > 0 ? [] : null;
    return run in outline.events ? [outline.events[run]] : null;
  }

  // SCXML has no way to make a processor forget a history.
  function expect(recorded) {
    outline.histories.forEach(function (history) {
      var parent = outline.parents[history.number];
      if (entered[parent] && recorded.indexOf(parent) < 0) chart.spent = true;
    });
  }

  var chart = {
    core: core,
    result: 0, // of the call that advance last finished
    spent: false, // the processor holds a history that the Form does not

    enter: function (state) {
      entered[state] = true;
      if (live) hooks.enter[state](0);
    },

    exit: function (state) {
      if (live) hooks.exit[state](0);
    },

    guard: function (transition) {
      return live && hooks.guard[transition](0);
    },

    act: function (transition) {
      hooks.action[transition](0);
    },

    // Gives the numbers of the events that have been raised since the last call.
    raised: function () {
      var events = [];
      while (live && queued < core.raised()) events.push(core.raisedEvent(queued++));
      return events;
    },

    recall: function () {
      core.recall(recalled++);
    },

    // Comes after the exits from an earlier game's states, and before the first entry.
    begin: function () {
      live = true;
    },

    wants: function (state) {
      return wantedChild[outline.parents[state]] === state;
    },

    // Calls into the rules, again after each pause, until they need the processor.
    // Gives the events to send it, or null once the call is complete.
    advance: function (call) {
      var events = null;
      while (!events) {
        live = false;
        run = null;
        queued = recalled = 0;
        chart.result = call();
        if (run === null) return null;
        if (run === START) {
          expect([]);
          return chart.spent ? null : ["form.start"];
        }
        events = opening();
      }
      live = true;
      return events;
    },

    // After the rules have taken a snapshot: plans to enter and leave each state that has a
    // record, children before their parents, and to end in the active states.
    planVisits: function () {
      var recorded = [];
      lastChild = [];
      outline.histories.forEach(function (history) {
        history.states.forEach(function (state) {
          if (!hooks.recorded(0, history.number, state)) return;
          var parent = outline.parents[history.number];
          lastChild[outline.parents[state]] = state;
          if (recorded.indexOf(parent) < 0) recorded.push(parent);
        });
      });
      outline.states.forEach(function (state) {
        if (hooks.active(0, state)) lastChild[outline.parents[state]] = state;
      });
      expect(recorded);
      var inactive = recorded.filter(function (state) {
        return !hooks.active(0, state);
      });
      visits = chart.spent ? [] : [0].concat(inactive).sort(function (a, b) {
        return a - b;
      });
    },

    // Gives the events for the next visit, or null after the last. Away from the path to the
    // visited state it follows the records, and so renews them as they are.
    nextVisit: function () {
      if (visits.length === 0) return null;
      wantedChild = lastChild.slice();
      for (var state = visits.pop(); state > 0; state = outline.parents[state]) {
        wantedChild[outline.parents[state]] = state;
      }
      return ["form.rebuild"];
    },
  };
  return chart;
}

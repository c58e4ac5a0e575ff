// Takes the host's requests one at a time, in the order of their arrival.
function createSession(chart, operations) {
  var requests = [];
  var task = null; // of the first request, once it has begun

  function begin(request) {
    var operation = operations[request.name];
    if (!operation) throw new Refusal("bad-input", "there is no request called " + request.name);
    return operation(request.data === undefined || request.data === null ? {} : request.data);
  }

  // Gives the first request's reply, or the events that the chart must take before it.
  function proceed() {
    try {
      task = task || begin(requests[0]);
      return typeof task === "function" ? task() : task;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: "refused", reason: error.reason, message: error.message };
    }
  }

  var session = {
    answered: null, // the request that the latest event completed, with its reply

    // Takes a request or form.resume, and gives the events that the document must send itself.
    take: function (event) {
      session.answered = null;
      if (event.name !== "form.resume") {
        requests.push({ name: event.name, data: event.data, origin: event.origin, origintype: event.origintype });
        if (requests.length > 1) return [];
      }
      var result = chart.spent ? null : proceed();
      if (Array.isArray(result)) return result.concat("form.resume");
      task = null;
      session.answered = requests.shift();
      session.answered.reply = chart.spent ? renewal(chart.core) : result;
      return requests.length > 0 ? ["form.resume"] : [];
    },
  };
  return session;
}

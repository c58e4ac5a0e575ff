// Takes the host's requests one at a time, in the order of their arrival.
function createSession(chart, operations) {
  var requests = [];
  var progress = null; // the first request's task, and in the end its reply

  function begin(request) {
    var operation = operations[request.name];
    if (!operation) throw new Refusal("there is no request called " + request.name);
    return operation(request.data === undefined || request.data === null ? {} : request.data);
  }

  function proceed() {
    progress = progress || begin(requests[0]);
    var result = typeof progress === "function" ? progress() : progress;
    if (Array.isArray(result)) return result.concat("form.resume");
    progress = result;
    return ["form.answer"];
  }

  var session = {
    asker: null, // the request that was last answered

    accept: function (event) {
      requests.push({ name: event.name, data: event.data, origin: event.origin, origintype: event.origintype });
    },

    isFirst: function () {
      return requests.length === 1;
    },

    isBusy: function () {
      return requests.length > 0;
    },

    // Works on the first request, and gives the events that the document must send itself.
    resume: function () {
      try {
        return chart.spent ? ["form.answer"] : proceed();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        progress = { status: "refused", reason: error.message };
        return ["form.answer"];
      }
    },

    answer: function () {
      var reply = chart.spent ? { status: "renew" } : progress;
      progress = null;
      session.asker = requests.shift();
      return reply;
    },
  };
  return session;
}

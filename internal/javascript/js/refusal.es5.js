/** Thrown for an input or a snapshot that the Form cannot take. Nothing has changed. */
function Refusal(reason, message) {
  this.reason = reason;
  this.message = message;
  this.stack = "Refusal: " + message + String(new Error().stack).replace(/^.*/, "");
}
Refusal.prototype = Object.create(Error.prototype, {
  constructor: { value: Refusal },
  name: { value: "Refusal" },
});

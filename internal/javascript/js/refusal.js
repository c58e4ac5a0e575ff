/** Thrown for an input or a snapshot that the Form cannot take. Nothing has changed. */
class Refusal extends Error {
  /*:: readonly reason: RefusalReason; */

  constructor(reason /*: RefusalReason */, message /*: string */) {
    super(message);
    this.reason = reason;
    this.name = "Refusal";
  }
}

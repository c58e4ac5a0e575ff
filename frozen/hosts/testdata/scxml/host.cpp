#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QScxmlDataModel>
#include <QScxmlStateMachine>
#include <cstdio>

static QScxmlStateMachine *game;

static QJsonObject parse(const QString &json) { return QJsonDocument::fromJson(json.toUtf8()).object(); }

// An object may have more members than are wanted.
static bool holds(const QJsonValue &got, const QJsonValue &want) {
  bool all = got.type() == want.type() && got.toArray().size() == want.toArray().size();
  for (const QString &key : want.toObject().keys()) all = all && holds(got[key], want[key]);
  for (int i = 0; i < want.toArray().size(); i++) all = all && holds(got[i], want[i]);
  return want.isObject() || want.isArray() ? all : got == want;
}

static const QJsonObject ask(const char *request, const QString &data = "{}", const QString &want = R"({"status": "done"})") {
  game->submitEvent(request, parse(data).toVariantMap());
  QCoreApplication::processEvents();
  QJsonObject reply = QJsonObject::fromVariantMap(game->dataModel()->scxmlProperty("reply").toMap());
  if (parse(want).isEmpty() || !holds(reply, parse(want))) printf("%s gave %s", request, QJsonDocument(reply).toJson().constData());
  return reply;
}

static QString hash() { return ask("host.hash")["hash"].toString(); }

static void report(const char *of, const QJsonValue &fault) {
  QString place = fault["kind"].toString() + " " + fault["file"].toString();
  if (fault["message"].isString()) printf("%s %s %d %d\n", of, qPrintable(place), fault["line"].toInt(), fault["tick"].toInt());
}

static QString refused(const char *reason) { return QString(R"({"status": "refused", "reason": "%1"})").arg(reason); }

static QString restoring(const QByteArray &snapshot) { return R"({"snapshot": ")" + snapshot.toHex() + R"("})"; }

int main(int argc, char **argv) {
  QCoreApplication app(argc, argv);
  game = QScxmlStateMachine::fromFile("package/form.scxml");
  int replies = 0;
  game->connectToEvent("form.reply", [&](const QScxmlEvent &event) { replies += event.data().toMap().contains("reply"); });
  game->start();
  ask("host.defaults", "{}", R"({"setup": {"gold": 10}, "input": {"aim": 0.25}, "structs": {"Order": {"item": "kite_shield"}}})");
  ask("host.step", "{}", refused("not-started"));
  if (replies != 2) puts("no form.reply");
  ask("host.reset", R"({"seed": "18446744073709551615"})");
  printf("seed %s\n", qPrintable(hash()));
  ask("host.reset", R"({"seed": 7, "setup": {"gold": 20}})", R"({"fault": null, "tick": 0, "effects": [{"type": "Bell", "args": {}}]})");
  printf("start %s\n", qPrintable(hash()));

  ask("host.step",
      R"({"inputs": [{"move": 1}, {"aim": -1.5}], "events": [{"type": "Buy", "sender": 1, "args": {"order": {"item": "sword", "extras": [1, 2]}}}]})",
      R"({"finished": false, "effects": [{"type": "Sold", "args": {"item": "sword", "to": 1, "note": "merci à \"vous\""}}]})");
  ask("host.step");
  ask("host.read", "{}", R"({"tick": 2, "setup": {"gold": 20}, "inputs": [{"aim": 0.25}, {}], "states": ["Open"], "ages": {"Open": 2, "Closed": 0},
    "vars": {"gold": 26, "last": {"item": "sword", "at": {"x": 0.5, "y": -1}, "extras": [1, 2]}, "stock": {"kite_shield": 4},
      "floor_plan": [[0, 1, 0], [0, 0, 5]], "lamps": [false, true], "Supply_once_1": true, "tint": "#ff880080", "newest": 1,
      "odd": {"class": 1, "hitPoints": 5, "café": 6, "点": 7}, "hash": {"depth": 0.125, "gust": {"z": 5}}},
    "entities": {"Guard": [{"id": 1, "fields": {"id": 9, "post": {"y": -3}}, "states": ["Awake"], "ages": {"Awake": 1, "Fast_Asleep": 0}}]}})");
  ask("host.find", R"({"id": 1})", R"({"kind": "Guard", "entity": {"id": 1}})");
  if (!game->isActive("Open") || !game->isActive("Night_Market-root")) puts("the states have other ids");
  QByteArray snapshot = QByteArray::fromHex(ask("host.save")["snapshot"].toString().toUtf8());
  printf("trade %s %.0f %d\n", qPrintable(hash()), ask("host.checksum")["checksum"].toDouble(), int(snapshot.size()));

  ask("host.scene", R"({"viewer": 1})", R"({"fault": null, "nodes": [
    {"path": "hud", "parent": null, "components": {"Transform": {"at": {"y": 1}}}, "children": [
      {"key": "gold é", "path": "hud/gold é", "parentPath": "hud", "index": 1, "parent": 0, "components": {"Text": {"text": "26 €🐦", "align": "center"}}},
      {"components": {"Lantern": {"warmth": 0.5}}}]},
    {"components": {"Badge": {"own": 1, "title": "Zoë", "marks": [8, 9]}}}]})");
  ask("host.step", R"({"events": [{"type": "Buy", "args": {"order": {}}}]})");
  ask("host.patch", R"({"viewer": 1})", R"({"removed": ["hud/hint"], "added": [{"path": "#2"}], "changed": [{"path": "hud/gold é"}]})");

  ask("host.step", R"({"inputs": [{"move": 2}]})", refused("bad-input"));
  ask("host.inherit", R"({"scene": 7})", refused("bad-input"));
  for (auto [at, reason] : {std::pair{0, "not-snapshot"}, {5, "other-version"}, {8, "other-layout"}, {50, "damaged"}}) {
    QByteArray spoiled = snapshot;
    spoiled[at] ^= 64;
    if (!ask("host.restore", restoring(spoiled), refused(reason))["message"].isString()) puts("no message");
  }
  ask("host.step", R"({"inputs": [{"blur": true}]})");
  report("view", ask("host.scene", "{}", R"({"status": "faulted", "nodes": []})")["fault"]);
  report("rules", ask("host.step", R"({"inputs": [{"crash": true}]})", R"({"status": "faulted"})")["fault"]);
  ask("host.hash", "{}", refused("faulted"));

  ask("host.restore", restoring(snapshot));
  ask("host.step", R"({"events": [{"type": "Close"}]})", R"({"finished": true})");
  printf("end %s\n", qPrintable(hash()));
}

// Sends form.scxml the requests among its arguments, each a name and JSON, and prints each reply as JSON.
#include <QCoreApplication>
#include <QJsonDocument>
#include <QScxmlDataModel>
#include <QScxmlStateMachine>
#include <cstdio>

int main(int argc, char **argv) {
  QCoreApplication app(argc, argv);
  QScxmlStateMachine *game = QScxmlStateMachine::fromFile("form.scxml");
  game->start();
  for (int i = 1; i + 1 < argc; i += 2) {
    game->submitEvent(argv[i], QJsonDocument::fromJson(argv[i + 1]).toVariant());
    app.processEvents();
    puts(QJsonDocument::fromVariant(game->dataModel()->scxmlProperty("reply").toMap()).toJson(QJsonDocument::Compact));
  }
}

// Serves the harness protocol with Qt's SCXML engine. Form N is the document N/form.scxml
// below the folder that the argument names, and each instance is a session of it.

#include <QCoreApplication>
#include <QScxmlStateMachine>
#include <QtEndian>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <utility>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace {

constexpr int dropOperation = 7;

[[noreturn]] void fail(const QString &message) {
  std::fprintf(stderr, "%s\n", qUtf8Printable(message));
  std::_Exit(1);
}

class Instance {
 public:
  explicit Instance(QString document) : document(std::move(document)) { open(); }

  QVariantMap serve(int operation, const QByteArray &payload) {
    const QVariantMap request{{"op", operation}, {"payload", payload}};
    ask("host.serve", request);
    if (reply["status"] == "renew") {
      const QVariant scene = reply.value("scene");
      open();
      if (scene.isValid()) ask("host.inherit", {{"scene", scene}});
      ask("host.serve", request);
    }
    if (reply["status"] != "done") fail(document + " did not answer");
    return reply;
  }

 private:
  void open() {
    machine.reset(QScxmlStateMachine::fromFile(document));
    for (const QScxmlError &error : machine->parseErrors()) fail(error.toString());
    QObject::connect(machine.get(), &QScxmlStateMachine::log,
                     [](const QString &, const QString &error) { fail(error); });
    machine->connectToEvent("form.reply",
                            [this](const QScxmlEvent &event) { reply = event.data().toMap()["reply"].toMap(); });
    machine->start();
  }

  void ask(const QString &name, const QVariantMap &request) {
    reply.clear();
    machine->submitEvent(name, request);
    QCoreApplication::sendPostedEvents();
  }

  const QString document;
  std::unique_ptr<QScxmlStateMachine> machine;
  QVariantMap reply;
};

bool read(void *into, size_t size) { return std::fread(into, 1, size, stdin) == size; }

void write(const QByteArray &bytes) {
  const quint32_le size(bytes.size());
  std::fwrite(&size, 1, sizeof size, stdout);
  std::fwrite(bytes.constData(), 1, bytes.size(), stdout);
}

}  // namespace

int main(int argc, char **argv) {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  QCoreApplication app(argc, argv);
  const QString folder = app.arguments().value(1);
  std::map<std::pair<quint32, quint32>, Instance> instances;
  quint8 operation;
  quint32_le form, number, size;
  while (read(&operation, 1) && read(&form, 4) && read(&number, 4) && read(&size, 4)) {
    QByteArray payload(size, '\0');
    if (!read(payload.data(), size)) fail("the request is cut short");
    QVariantMap answer;
    if (operation == dropOperation) {
      instances.erase({form, number});
    } else {
      const QString document = folder + "/" + QString::number(quint32(form)) + "/form.scxml";
      answer = instances.try_emplace({form, number}, document).first->second.serve(operation, payload);
    }
    write(answer["bytes"].toByteArray());
    write(answer["fault"].toString().toUtf8());
    std::fflush(stdout);
  }
}

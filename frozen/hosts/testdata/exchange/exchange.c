// Plays a script of internal/sidecar/sidecartest on the package's public API.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "skirmish.h"

enum { MOST_WORDS = 1 << 14 };

static skirmish_Session session;
static skirmish_Recorder recorder;
static skirmish_Game game;

static void print_hex(const uint8_t *bytes, size_t size) {
    printf(size == 0 ? " -" : " ");
    for (size_t i = 0; i < size; i++) printf("%02x", bytes[i]);
}

// Turns a word of hex into its bytes, in place.
static size_t unhex(char *word) {
    size_t size = strlen(word) / 2;
    for (size_t i = 0; i < size; i++) word[i] = (char)strtol((char[]){word[2 * i], word[2 * i + 1], 0}, NULL, 16);
    return size;
}

static void sink(void *context, const uint8_t *bytes, size_t size) {
    printf("%s", (const char *)context);
    print_hex(bytes, size);
    printf("\n");
}

static void tell(const skirmish_News *news) {
    const skirmish_Effect *effect = &news->effect;
    switch (news->kind) {
    case FORMC_NEWS_LOG: sink("log", news->bytes, news->size); break;
    case FORMC_NEWS_SEND: sink("send", news->bytes, news->size); break;
    case FORMC_NEWS_NEW_LOG: printf("newlog %d\n", news->tick); break;
    case FORMC_NEWS_CONNECT: printf("connect\n"); break;
    case FORMC_NEWS_CANCELLED: printf("cancelled %u\n", news->id); break;
    case FORMC_NEWS_PREDICTED:
    case FORMC_NEWS_CONFIRMED:
        printf("%s %u %d ", news->kind == FORMC_NEWS_PREDICTED ? "predicted" : "confirmed", news->id, news->tick);
        if (effect->kind == skirmish_EffectKind_Fired) printf("Fired %d\n", effect->args.fired.player);
        if (effect->kind == skirmish_EffectKind_Dropped) printf("Dropped %d %d\n", effect->args.dropped.player, effect->args.dropped.size);
        break;
    case FORMC_NEWS_DESYNC:
        printf("desync %d %d %d", news->tick, news->opponent == FORMC_SPECTATOR ? 8 : news->opponent == FORMC_REFEREE ? 10 : news->opponent, news->strayed);
        print_hex(news->bytes, news->size);
        sink("", news->other, news->other_size);
        break;
    case FORMC_NEWS_END:
        printf("end %d", (int)news->ending);
        sink("", news->bytes, news->size);
    }
}

static void print_game(skirmish_Game *shown) {
    uint8_t hash[32];
    printf("game %d", skirmish_tick(shown));
    sink("", hash, skirmish_hash(shown, hash) == FORMC_OK ? sizeof hash : 0);
}

static void print_status(void) {
    formc_SessionStatus s = skirmish_Session_status(&session);
    printf("status %d %d %u %u %d %d %d %" PRId64 " %.0f\n", (int)s.phase, s.seat == FORMC_NO_SEAT ? 8 : s.seat, s.taken, s.present, s.ping, s.delay,
           s.window, s.rollbacks, s.progress * 1000.0);
    print_game(&session.confirmed);
    print_game(&session.game);
}

static skirmish_Setup setup(const int64_t *n) { return (skirmish_Setup){(int32_t)n[0], (int32_t)n[1]}; }
static skirmish_Input input(const int64_t *n) { return (skirmish_Input){(int32_t)n[0], n[1] != 0, n[2]}; }
static skirmish_Event drop(int64_t sender, int64_t size) { return (skirmish_Event){skirmish_EventKind_Drop, (int32_t)sender, {{(int32_t)size}}}; }

static formc_Status join(const int64_t *n, char *secret) {
    formc_SessionOptions options = {{0}, n[0] == 8 ? FORMC_SPECTATOR : n[0] == 9 ? FORMC_ANY_SEAT : (int32_t)n[0], (int32_t)n[1], (uint64_t)n[3], n[2] != 0};
    if (skirmish_Session_init(&session, &options, NULL) != FORMC_BAD_INPUT || skirmish_Session_tune(&session, 0, 0) != FORMC_NOT_STARTED) abort();
    memcpy(options.secret, secret, unhex(secret));
    return skirmish_Session_init(&session, &options, (skirmish_Setup[]){setup(n + 4)});
}

static formc_Status step(const int64_t *n, size_t count) {
    static skirmish_Event events[MOST_WORDS / 2];
    formc_Fault fault;
    for (size_t i = 0; 6 + 2 * i < count; i++) events[i] = drop(n[6 + 2 * i], n[7 + 2 * i]);
    formc_Status status = skirmish_Recorder_step(&recorder, (skirmish_Input[]){input(n), input(n + 3)}, events, (count - 6) / 2);
    if (status == FORMC_FAULTED && skirmish_fault(&game, &fault)) printf("fault %s\n", fault.kind);
    return status;
}

static formc_Status run(const char *command, char *last, const int64_t *n, size_t count) {
#define IS(word) (strcmp(command, word) == 0)
    skirmish_News news;
    if IS("session") return join(n, last);
    if IS("input") return skirmish_Session_set_input(&session, (skirmish_Input[]){input(n)});
    if IS("drop") return skirmish_Session_send(&session, (skirmish_Event[]){drop(-7, n[0])});
    if IS("tune") return skirmish_Session_tune(&session, (int32_t)n[0], (int32_t)n[1]);
    if IS("record") return skirmish_Recorder_start(&recorder, &game, (uint64_t)n[0], (skirmish_Setup[]){setup(n + 1)}, sink, "log");
    if IS("step") return step(n, count);
    if IS("resume") {
        skirmish_Recorder_close(&recorder);
        return skirmish_Recorder_resume(&recorder, &game, sink, "log") == FORMC_OK ? FORMC_OK : FORMC_BAD_INPUT;
    }
    if IS("receive") skirmish_Session_receive(&session, last, unhex(last));
    if IS("disconnected") skirmish_Session_disconnected(&session);
    if IS("leave") skirmish_Session_leave(&session);
    if IS("status") print_status();
    if IS("flush") skirmish_Recorder_flush(&recorder);
    if IS("close") skirmish_Recorder_close(&recorder);
    while (IS("poll") && skirmish_Session_poll(&session, (uint64_t)n[0], &news)) tell(&news);
    return FORMC_OK;
}

int main(int argc, char **argv) {
    static char line[1 << 20];
    static int64_t numbers[MOST_WORDS];
    FILE *script = fopen(argv[argc - 1], "r");
    while (fgets(line, sizeof line, script) != NULL) {
        char *command = strtok(line, " \n"), *last = NULL;
        size_t count = 0;
        for (char *word; (word = strtok(NULL, " \n")) != NULL; last = word) numbers[count++] = strtoll(word, NULL, 10);
        formc_Status status = run(command, last, numbers, count);
        if (status > FORMC_FAULTED) printf(status == FORMC_NO_ROOM ? "full\n" : "refused\n");
    }
    return fclose(script);
}

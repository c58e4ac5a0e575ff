// Uses the package of emit/testdata/shop.form as a host in C++ would.

#include <cstring>
#include <string>
#include <vector>

#include "check.hpp"
#include "numbers.hpp"
#include "scenes.hpp"
#include "shop.h"
#include "vast.h"

namespace {

using Bytes = std::vector<uint8_t>;

shop_Game game, twin;
shop_Input inputs[SHOP_PLAYERS];

void start() {
    std::memset(&game, 0xa5, sizeof game);
    CHECK(shop_init(&game, UINT64_MAX, nullptr) == FORMC_OK);
    for (auto &input : inputs) shop_Input_init(&input);
}

shop_Event buy(int32_t sender) {
    shop_Event event = {shop_EventKind_Buy, sender, {}};
    shop_Event_Buy_init(&event.args.buy);
    return event;
}

formc_Status send(shop_Event event) { return shop_step(&game, inputs, &event, 1); }

Bytes hash(shop_Game &of) {
    Bytes hash(32);
    CHECK(shop_hash(&of, hash.data()) == FORMC_OK);
    return hash;
}

Bytes save() {
    Bytes snapshot(SHOP_SNAPSHOT_SIZE);
    size_t size;
    CHECK(shop_save(&game, snapshot.data(), snapshot.size(), &size) == FORMC_OK);
    return Bytes(snapshot.begin(), snapshot.begin() + size);
}

void defaults_and_texts_come_back_whole() {
    start();
    shop_Effect effect;
    shop_Wall wall;
    shop_Guard guard;
    CHECK(shop_var_newest(&game) == 0 && send(buy(1)) == FORMC_OK);
    CHECK(shop_effect_at(&game, 0, &effect) && effect.args.sold.note == std::string("merci \"à\" \\ vous\n"));
    CHECK(!shop_effect_at(&game, 1, &effect) && !shop_effect_at(&game, -1, &effect));
    shop_var_wall(&game, &wall);
    CHECK(wall.cells[0][1] == 1 && wall.cells[1][2] == 5 && wall.tint == 0xff880080 && !wall.long_[39]);
    for (int32_t missing : {-1, 2, INT32_MIN, INT32_MAX}) CHECK(!shop_Guard_find(&game, missing, &guard) && !shop_Guard_at(&game, missing, &guard));
}

void null_stands_for_the_defaults() {
    start();
    shop_Setup setup;
    shop_Setup_init(&setup);
    CHECK(shop_init(&twin, UINT64_MAX, &setup) == FORMC_OK);
    CHECK(shop_step(&game, nullptr, nullptr, 0) == FORMC_OK && shop_step(&twin, inputs, nullptr, 0) == FORMC_OK);
    CHECK(hash(game) == hash(twin));
}

void a_refusal_changes_nothing() {
    start();
    const Bytes before = hash(game), snapshot = save();
    for (formc_Fixed aim : {3 * FORMC_ONE, INT64_MIN, INT64_MAX}) {
        inputs[1].aim = aim;
        CHECK(shop_step(&game, inputs, nullptr, 0) == FORMC_BAD_INPUT);
    }
    inputs[1].aim = 0;
    for (int32_t size : {-1, 3, INT32_MAX}) {
        shop_Event event = buy(0);
        event.args.buy.order.extras.size = size;
        CHECK(send(event) == FORMC_BAD_INPUT);
    }
    shop_Event unknown = buy(0);
    std::memset(&unknown.kind, 0x7f, sizeof unknown.kind);
    CHECK(shop_step(&game, inputs, &unknown, 1) == FORMC_BAD_INPUT && send(buy(2)) == FORMC_BAD_INPUT);
    for (size_t count : {4097, 100000}) CHECK(shop_step(&game, inputs, std::vector<shop_Event>(count, buy(0)).data(), count) == FORMC_BAD_INPUT);
    const shop_Setup greedy = {101, false};
    CHECK(shop_reset(&game, 1, &greedy) == FORMC_BAD_INPUT);

    const std::pair<size_t, formc_Status> flaws[] = {{0, FORMC_NOT_SNAPSHOT}, {4, FORMC_OTHER_VERSION}, {8, FORMC_OTHER_LAYOUT}, {50, FORMC_DAMAGED}};
    for (auto flaw : flaws) {
        Bytes spoiled = snapshot;
        spoiled[flaw.first] ^= 1;
        CHECK(shop_restore(&game, spoiled.data(), spoiled.size()) == flaw.second);
        spoiled.resize(1 << 22);
        CHECK(shop_restore(&game, spoiled.data(), spoiled.size()) == flaw.second);
    }
    size_t size;
    CHECK(shop_restore(&game, nullptr, 0) == FORMC_NOT_SNAPSHOT);
    CHECK(shop_save(&game, nullptr, 0, &size) == FORMC_NO_ROOM && size == snapshot.size());
    CHECK(hash(game) == before && shop_effect_count(&game) == 1);
}

void a_game_must_be_started() {
    start();
    const Bytes snapshot = save();
    const shop_Setup greedy = {101, false};
    uint32_t checksum;
    CHECK(shop_init(&twin, 0, &greedy) == FORMC_BAD_INPUT && !shop_is_active(&twin, shop_State_Open));
    CHECK(shop_step(&twin, nullptr, nullptr, 0) == FORMC_NOT_STARTED && shop_checksum(&twin, &checksum) == FORMC_NOT_STARTED);
    CHECK(shop_restore(&twin, snapshot.data(), snapshot.size()) == FORMC_OK && hash(twin) == hash(game));
}

void a_fault_is_a_value_until_a_restore() {
    start();
    CHECK(send(buy(0)) == FORMC_OK && send(buy(1)) == FORMC_OK);
    const Bytes snapshot = save();
    CHECK(snapshot.size() == SHOP_SNAPSHOT_SIZE); // the kind is full
    twin = game;

    inputs[1].crash = true;
    formc_Fault fault;
    size_t size;
    uint32_t sums[2];
    CHECK(shop_step(&game, inputs, nullptr, 0) == FORMC_FAULTED && shop_step(&game, nullptr, nullptr, 0) == FORMC_FAULTED);
    CHECK(shop_fault(&game, &fault) && fault.tick == 2 && fault.line == 44);
    CHECK(std::string(fault.file) + " " + fault.kind + " " + fault.message == "shop.form divide-by-zero division by zero");
    CHECK(shop_checksum(&game, sums) == FORMC_FAULTED && shop_save(&game, nullptr, 0, &size) == FORMC_FAULTED);

    CHECK(shop_restore(&game, snapshot.data(), snapshot.size()) == FORMC_OK && !shop_fault(&game, &fault) && hash(game) == hash(twin));
    CHECK(shop_checksum(&game, &sums[0]) == FORMC_OK && shop_checksum(&twin, &sums[1]) == FORMC_OK && sums[0] == sums[1]);
    CHECK(std::memcmp(&snapshot[44], sums, 4) == 0);

    const shop_Setup cursed = {0, true};
    CHECK(shop_init(&game, 0, &cursed) == FORMC_FAULTED && shop_fault(&game, &fault) && fault.kind == std::string("assert"));
}

void a_memento_holds_the_whole_state() {
    static shop_Memento memento;
    start();
    CHECK(shop_rewind(&game, &memento) == FORMC_NOT_SNAPSHOT);
    CHECK(send(buy(0)) == FORMC_OK && send(buy(1)) == FORMC_OK && shop_remember(&game, &memento) == FORMC_OK);
    const Bytes then = hash(game);
    CHECK(shop_step(&game, nullptr, nullptr, 0) == FORMC_OK);
    const Bytes later = hash(game);

    CHECK(send(buy(0)) == FORMC_FAULTED && shop_remember(&game, &memento) == FORMC_FAULTED);
    std::memset(&twin, 0, sizeof twin);
    for (shop_Game *each : {&game, &twin}) {
        CHECK(shop_rewind(each, &memento) == FORMC_OK && hash(*each) == then && shop_effect_count(each) == 0);
        CHECK(shop_step(each, nullptr, nullptr, 0) == FORMC_OK && hash(*each) == later);
    }
}

void a_large_state_needs_little_stack() {
    static vast_Game large;
    static int32_t map[1000][2000];
    CHECK(vast_reset(&large, 0, nullptr) == FORMC_OK && vast_step(&large, nullptr, nullptr, 0) == FORMC_OK);
    vast_var_map(&large, map);
    CHECK(map[999][1999] == 1 && map[999][1998] == 0);
}

} // namespace

int main() {
    defaults_and_texts_come_back_whole();
    null_stands_for_the_defaults();
    a_refusal_changes_nothing();
    a_game_must_be_started();
    a_fault_is_a_value_until_a_restore();
    a_memento_holds_the_whole_state();
    a_large_state_needs_little_stack();
    scenes();
    numbers();
}

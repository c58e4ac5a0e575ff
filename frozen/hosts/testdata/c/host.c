#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "night_market.h"

static night_market_Game game, other;
static night_market_Memento memento;
static night_market_Scene scene;
static night_market_Patch patch;
static night_market_scene_Atlas atlas;
static uint8_t snapshot[NIGHT_MARKET_SNAPSHOT_SIZE];
static size_t size;

static bool is(const char *text, const char *other_text) { return strcmp(text, other_text) == 0; }

static void print_hash(const char *of, night_market_Game *hashed, const char *end) {
    uint8_t hash[32];
    assert(night_market_hash(hashed, hash) == FORMC_OK);
    printf("%s ", of);
    for (int i = 0; i < 32; i++) printf("%02x", hash[i]);
    printf("%s", end);
}

static void report(const char *of, formc_Fault fault) {
    assert(fault.message[0] != 0);
    printf("%s %s %s %" PRId32 " %" PRId32 "\n", of, fault.kind, fault.file, fault.line, fault.tick);
}

static formc_Status step(night_market_Input first) {
    night_market_Input inputs[NIGHT_MARKET_PLAYERS] = {first};
    return night_market_step(&game, inputs, NULL, 0);
}

static void trade(void) {
    night_market_Input inputs[NIGHT_MARKET_PLAYERS], read_back[NIGHT_MARKET_PLAYERS];
    night_market_Input_init(&inputs[0]);
    night_market_Input_init(&inputs[1]);
    inputs[0].move = 1;
    inputs[1].aim = formc_from_double(-1.5);
    night_market_Event buy = {.kind = night_market_EventKind_Buy, .sender = 1};
    night_market_Event_Buy_init(&buy.args.buy);
    buy.args.buy.order.item = night_market_Item_Sword;
    buy.args.buy.order.extras = (night_market_IntList2){.size = 2, .items = {1, 2}};
    assert(night_market_step(&game, inputs, &buy, 1) == FORMC_OK);

    night_market_Effect effect;
    assert(night_market_effect_at(&game, 0, &effect) && effect.kind == night_market_EffectKind_Sold);
    night_market_Effect_Sold sold = effect.args.sold;
    assert(sold.item == night_market_Item_Sword && sold.to == 1 && is(sold.note, "merci à \"vous\""));
    night_market_inputs(&game, read_back);
    assert(formc_to_double(read_back[1].aim) == -1.5 && formc_to_float(read_back[0].aim) == 0.25f);
    assert(night_market_step(&game, NULL, NULL, 0) == FORMC_OK);
}

static void read_state(void) {
    night_market_Order last, usual;
    night_market_Game2 odd;
    night_market_Session2 floats;
    int32_t stock[night_market_Item_count], floor_plan[2][3];
    bool lamps[2];
    night_market_Order_init(&usual);
    night_market_var_last(&game, &last);
    night_market_var_stock(&game, stock);
    night_market_var_floor_plan(&game, floor_plan);
    night_market_var_lamps(&game, lamps);
    night_market_var_odd(&game, &odd);
    night_market_var_hash(&game, &floats);
    formc_Vec2 at = last.at;
    formc_FVec2 wind = floats.wind;
    formc_FVec3 gust = floats.gust;
    formc_Color tint = night_market_var_tint(&game);
    assert(at.x == FORMC_ONE / 2 && last.extras.size == 2 && last.extras.items[1] == 2 && usual.item == night_market_Item_KiteShield);
    assert(night_market_tick(&game) == 2 && night_market_var_gold(&game) == 26 && stock[night_market_Item_KiteShield] == 4);
    assert(floor_plan[1][2] == 5 && lamps[1] && night_market_var_supply_once_1(&game) && tint == 0xff880080);
    assert(odd.class_ == 1 && odd.type == 2 && odd.end == 3 && odd.hit_points == 4 && odd.hit_points_2 == 5 && odd.cafe == 6 && odd.u70b9 == 7);
    assert(floats.depth == 0.125 && wind.y == 2 && gust.z == 5);
    assert(night_market_age(&game, night_market_State_Open) == 2 && !night_market_is_active(&game, night_market_State_Closed));

    night_market_Guard guard;
    formc_Ref newest = night_market_var_newest(&game);
    assert(night_market_Guard_count(&game) == 1 && night_market_Guard_at(&game, 0, &guard) && night_market_Guard_find(&game, newest, &guard));
    formc_Vec3 pos = guard.pos;
    formc_IVec2 post = guard.post;
    formc_Fixed z = pos.z;
    assert(guard.id == 1 && guard.id_ == 9 && z == 3 * FORMC_ONE && post.y == -3 && !night_market_Guard_find(&game, 2, &guard));
    assert(guard.ages[night_market_GuardState_Awake] == 1 && guard.ages[night_market_GuardState_FastAsleep] == -1);
}

static void look(void) {
    night_market_scene_Text text;
    night_market_scene_Transform place;
    night_market_scene_Lantern lantern;
    night_market_scene_Badge badge;
    assert(night_market_scene(&game, 1, &scene) == FORMC_OK && scene.count == 4 && scene.count <= NIGHT_MARKET_MOST_NODES);
    const formc_Node *hud = &scene.nodes[0], *gold = &scene.nodes[1];
    assert(is(gold->path, "hud/gold é") && is(gold->key, "gold é") && gold->parent_path_size == 3);
    assert(gold->index == 1 && gold->parent == 0 && hud->parent == -1);
    assert(night_market_scene_Text_get(gold, &text) && is(text.text, "26 €🐦") && text.align == night_market_scene_Align_Center);
    assert(night_market_scene_Transform_get(hud, &place) && place.at.y == FORMC_ONE && !night_market_scene_Atlas_get(hud, &atlas));
    assert(night_market_scene_Lantern_get(night_market_scene_find(&scene, "hud/hint"), &lantern) && lantern.warmth == FORMC_ONE / 2);
    assert(night_market_scene_Badge_get(&scene.nodes[3], &badge) && badge.own == 1 && is(badge.title, "Zoë") && badge.marks.items[1] == 9);

    night_market_Event buy = {.kind = night_market_EventKind_Buy};
    night_market_Event_Buy_init(&buy.args.buy);
    assert(night_market_step(&game, NULL, &buy, 1) == FORMC_OK && night_market_patch(&game, 1, &patch) == FORMC_OK);
    assert(patch.removed_count == 1 && patch.added_count == 1 && patch.changed_count == 1);
    assert(is(patch.removed[0], "hud/hint") && is(patch.added[0].path, "#2") && is(patch.changed[0].path, "hud/gold é"));
}

static formc_Status spoiled(int at) {
    snapshot[at] ^= 64;
    formc_Status status = night_market_restore(&game, snapshot, size);
    snapshot[at] ^= 64;
    return status;
}

int main(void) {
    night_market_Setup setup;
    night_market_Effect effect;
    formc_Fault fault;
    uint32_t checksum, again;
    assert(NIGHT_MARKET_RATE == 30 && night_market_step(&game, NULL, NULL, 0) == FORMC_NOT_STARTED);
    assert(night_market_init(&game, UINT64_MAX, NULL) == FORMC_OK);
    print_hash("seed", &game, "\n");
    night_market_setup(&game, &setup);
    setup.gold *= 2;
    assert(night_market_reset(&game, 7, &setup) == FORMC_OK && night_market_effect_count(&game) == 1);
    assert(night_market_effect_at(&game, 0, &effect) && effect.kind == night_market_EffectKind_Bell);
    print_hash("start", &game, "\n");

    trade();
    read_state();
    assert(night_market_save(&game, snapshot, 1, &size) == FORMC_NO_ROOM && night_market_save(&game, snapshot, size, &size) == FORMC_OK);
    assert(night_market_remember(&game, &memento) == FORMC_OK && night_market_checksum(&game, &checksum) == FORMC_OK);
    print_hash("trade", &game, " ");
    printf("%" PRIu32 " %zu\n", checksum, size);

    look();
    assert(step((night_market_Input){.move = 2}) == FORMC_BAD_INPUT && night_market_scene(&game, 2, &scene) == FORMC_NO_VIEWER);
    assert(spoiled(0) == FORMC_NOT_SNAPSHOT && spoiled(5) == FORMC_OTHER_VERSION);
    assert(spoiled(8) == FORMC_OTHER_LAYOUT && spoiled(50) == FORMC_DAMAGED && formc_status_text(FORMC_DAMAGED)[0] != 0);
    assert(step((night_market_Input){.blur = true}) == FORMC_OK && night_market_scene(&game, 0, &scene) == FORMC_FAULTED);
    assert(night_market_patch(&game, 0, &patch) == FORMC_FAULTED && patch.fault.line == scene.fault.line);
    report("view", scene.fault);
    assert(step((night_market_Input){.crash = true}) == FORMC_FAULTED && night_market_fault(&game, &fault));
    assert(night_market_checksum(&game, &again) == FORMC_FAULTED);
    report("rules", fault);

    night_market_Setup_init(&setup);
    setup.cursed = true;
    assert(night_market_init(&other, 0, &setup) == FORMC_FAULTED && night_market_rewind(&other, &memento) == FORMC_OK);
    assert(night_market_checksum(&other, &again) == FORMC_OK && again == checksum && night_market_restore(&game, snapshot, size) == FORMC_OK);
    night_market_Event close = {.kind = night_market_EventKind_Close};
    assert(night_market_step(&game, NULL, &close, 1) == FORMC_OK && night_market_finished(&game));
    print_hash("end", &game, "\n");
    return 0;
}

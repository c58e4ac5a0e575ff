// Runs a Luau file, as `luau FILE` does, and gives it what the harness protocol needs
// and that program lacks: io.read(count), io.write(text) and io.flush().

#include <cstdio>
#include <cstdlib>
#include <string>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "lua.h"
#include "luacode.h"
#include "lualib.h"
#include "modules.h"

namespace {

// Pushes a function, or else a message.
bool load(lua_State* L, const std::string& source, const std::string& name) {
    lua_CompileOptions options = {};
    options.optimizationLevel = 2;  // as in a published Roblox game
    options.debugLevel = 1;
    size_t size = 0;
    char* bytecode = luau_compile(source.data(), source.size(), &options, &size);
    bool loaded = luau_load(L, name.c_str(), bytecode, size, 0) == 0;
    free(bytecode);
    return loaded;
}

// Pushes the result of a module, which runs once.
int runModule(lua_State* L, const std::string& path) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, path.c_str()) != LUA_TNIL) return 1;
    std::optional<std::string> source = readFile(path);
    if (!source) luaL_error(L, "cannot read %s", path.c_str());
    lua_State* thread = lua_newthread(L);
    luaL_sandboxthread(thread);
    bool loaded = load(thread, *source, "@" + path);
    lua_xmove(thread, L, 1);
    if (!loaded) lua_error(L);
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, path.c_str());
    return 1;
}

int require(lua_State* L) {
    lua_Debug caller;
    lua_getinfo(L, 1, "s", &caller);
    return runModule(L, resolve(caller.source + 1, luaL_checkstring(L, 1)));
}

int loadstring(lua_State* L) {
    if (!load(L, luaL_checkstring(L, 1), "=loadstring")) lua_error(L);
    return 1;
}

int readInput(lua_State* L) {
    std::string text(luaL_checkunsigned(L, 1), '\0');
    if (fread(text.data(), 1, text.size(), stdin) < text.size()) return 0;
    lua_pushlstring(L, text.data(), text.size());
    return 1;
}

int writeOutput(lua_State* L) {
    size_t size = 0;
    const char* text = luaL_checklstring(L, 1, &size);
    fwrite(text, 1, size, stdout);
    return 0;
}

int flushOutput(lua_State*) {
    fflush(stdout);
    return 0;
}

int start(lua_State* L) { return runModule(L, luaL_checkstring(L, 1)); }

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2 || std::string(argv[1]) == "--version") {
        puts("usage: formc-luau FILE\nLuau 0.710");
        return argc == 2 ? 0 : 2;
    }
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    lua_State* L = luaL_newstate();
    luaL_openlibs(L);
    const luaL_Reg globals[] = {{"require", require}, {"loadstring", loadstring}, {nullptr, nullptr}};
    const luaL_Reg io[] = {{"read", readInput}, {"write", writeOutput}, {"flush", flushOutput}, {nullptr, nullptr}};
    luaL_register(L, "_G", globals);
    luaL_register(L, "io", io);
    luaL_sandbox(L);

    lua_pushcfunction(L, start, "start");
    lua_pushstring(L, argv[1]);
    if (lua_pcall(L, 1, 0, 0) == LUA_OK) return 0;
    fprintf(stderr, "%s\n", luaL_tolstring(L, -1, nullptr));
    return 1;
}

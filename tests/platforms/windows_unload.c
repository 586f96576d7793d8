/* Does with nebula.dll what a game's editor does: loads it, works with it on threads that come and
 * go, and unloads it. At last it exits with the library still loaded. */
#include <stdio.h>

#include <windows.h>

#include <nebula/nebula.h>

#define CALL(name) ((__typeof__(&(name)))(void (*)(void))GetProcAddress(library, #name))

static DWORD WINAPI make_mesh(void* library) {
    nebula_planet* planet = NULL;
    nebula_mesh* mesh = NULL;
    const int failed =
        CALL(nebula_planet_read)("[[layer]]", NULL, NULL, &planet, NULL) ||
        CALL(nebula_planet_mesh)(planet, NULL, 129, NEBULA_SURFACE, &mesh, NULL) ||
        /* A mistake is an exception inside the library. */
        CALL(nebula_planet_mesh)(NULL, NULL, 129, NEBULA_SURFACE, NULL, NULL) != NEBULA_BAD_INPUT;
    CALL(nebula_mesh_free)(mesh);
    CALL(nebula_planet_free)(planet);
    return failed;
}

static int use(HMODULE library) {
    HANDLE threads[3];
    for (int i = 0; i < 3; ++i) threads[i] = CreateThread(NULL, 0, make_mesh, library, 0, NULL);
    DWORD failed = make_mesh(library);
    for (int i = 0; i < 3; ++i) {
        DWORD status = 1;
        WaitForSingleObject(threads[i], INFINITE);
        GetExitCodeThread(threads[i], &status);
        CloseHandle(threads[i]);
        failed |= status;
    }
    return failed == 0;
}

int main(void) {
    for (int round = 0; round < 10; ++round) {
        HMODULE library = LoadLibraryA("nebula.dll");
        if (library == NULL || !use(library)) return 1;
        if (!FreeLibrary(library) || GetModuleHandleA("nebula.dll") != NULL) return 2;
        Sleep(20); /* A thread left behind would crash now. */
    }
    if (!use(LoadLibraryA("nebula.dll"))) return 3;
    puts("done");
    return 0;
}

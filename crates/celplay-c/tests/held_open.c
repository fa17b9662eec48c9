// Windows only. Usage: held_open FILE PROGRAM ARGUMENT...
// Reads FILE as a game would while PROGRAM replaces it. PROGRAM must wait for that to end, and then succeed.
#include <process.h>
#include <stdio.h>
#include <windows.h>

enum { HELD_MS = 500 };

int main(int argc, char **argv) {
    // Without `N` the program would inherit the handle, and hold the file itself.
    FILE *held = argc > 2 ? fopen(argv[1], "rbN") : NULL;
    if (!held) return fprintf(stderr, "cannot open the file to hold\n");
    HANDLE writer = (HANDLE)_spawnv(_P_NOWAIT, argv[2], (const char *const *)argv + 2);
    if (WaitForSingleObject(writer, HELD_MS) != WAIT_TIMEOUT) return fprintf(stderr, "the writer did not wait\n");
    fclose(held);
    DWORD status = 1;
    WaitForSingleObject(writer, INFINITE);
    GetExitCodeProcess(writer, &status);
    return (int)status;
}

/* Starts Wine's desktop, says so, and keeps it open. Left alone, Wine starts it from the first program that needs it.
   It then holds that program's pipes, and a test that reads them to their end waits for ever. */

#include <stdio.h>
#include <windows.h>

int main(void) {
    GetDesktopWindow();
    puts("open");
    fflush(stdout);
    Sleep(INFINITE);
}

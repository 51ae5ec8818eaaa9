/* Linked into a kit, it adds the name of each thread that unloads it to the file `unloads`. */
#include <stdio.h>
#include <sys/prctl.h>

__attribute__((destructor)) static void note_unload(void) {
    char thread[16] = "";
    prctl(PR_GET_NAME, thread);
    FILE *file = fopen("unloads", "a");
    fprintf(file, "%s\n", thread);
    fclose(file);
}

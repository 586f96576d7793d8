/* Stands in for ffmpeg.exe, which Debian does not have. It copies its input to the file that its
 * last argument names, after "file:". */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>

int wmain(int argc, wchar_t** argv) {
    FILE* output = _wfopen(argv[argc - 1] + 5, L"wb");
    if (output == NULL) return 1;
    _setmode(_fileno(stdin), _O_BINARY);
    for (int byte = 0; (byte = getchar()) != EOF;) fputc(byte, output);
    return fclose(output) != 0;
}

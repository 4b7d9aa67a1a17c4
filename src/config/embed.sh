#!/bin/sh
# Prints the C table of config/embedded.h for the INI files named.
set -eu

echo '#include "config/embedded.h"'
echo 'const EmbeddedFile embedded_files[] = {'
for file; do
    printf '    {"%s", STR(\n' "$(basename "$file" .ini)"
    sed -e 's/[\\"?]/\\&/g' -e 's/.*/        "&\\n"/' "$file"
    echo '    )},'
done
echo '    {0},'
echo '};'

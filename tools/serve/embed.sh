#!/bin/bash
# Prints the C that page_files.h declares: the files of page/, and all of them as one. Run by make.
set -euo pipefail
cd "$(dirname "$0")/page"

declare -A types=([html]=text/html [css]=text/css [js]=text/javascript [svg]=image/svg+xml)

# Standard input, as a string literal.
literal() {
    od -An -v -to1 | sed 's/ /\\/g; s/.*/"&"/'
}

# How a content security policy names the text of an inline script or style.
digest() {
    printf %s "$1" | sha256sum | cut -c -64 | tr a-f A-F | basenc --base16 -d | base64
}

# A browser will not import modules from a file, so there they follow one another in one scope.
mapfile -t modules < <(printf '%s\n' *.js | grep -vx main.js)
script=$(sed '/^import /d; s/^export //' "${modules[@]}" main.js)
style=$(<style.css)
policy="default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:;"
policy+=" script-src 'sha256-$(digest "$script")'; style-src 'sha256-$(digest "$style")'"

before_answers() {
    sed -n '/^<link /q; p' index.html
    echo "<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\">"
    echo "<link rel=\"icon\" href=\"data:${types[svg]};base64,$(base64 -w 0 icon.svg)\">"
    echo "<style>$style</style>"
    echo "<script type=\"module\">$script</script>"
    sed -n '/^<\/body>/q; /^<\/head>/,$p' index.html
    printf '<script type="application/json" id="exported">'
}

echo '#include "tools/serve/page_files.h"'
echo 'const struct page_file page_files[] = {'
for file in *.html *.css *.js *.svg; do
    echo "{\"/${file%index.html}\", \"${types[${file##*.}]}; charset=utf-8\", $(literal <"$file")},"
done
echo '{0}};'
echo "const char page_before_answers[] = $(before_answers | literal);"
printf '%s\n' 'const char page_after_answers[] = "</script>\n</body>\n</html>\n";'

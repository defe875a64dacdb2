#!/bin/sh
# Sorts and filters a campaign's report.html in Chromium.
# usage: browser_test.sh SOURCE BUILD. Exits 77 where there is no Chromium.
set -eu
command -v chromium >/dev/null || exit 77
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Five tests are the five seeds, four of which the simulated driver gets wrong.
"$2/bin/cldelta" fuzz -o out --count 5 --no-reduce --device "icd:$2/lib/libsimulated.so"
cat out/report.html - >page.html <<'EOF'
<script>
const shown = () => [...document.querySelectorAll("#findings > details")]
    .filter(finding => finding.offsetHeight > 0)
    .map(finding => finding.querySelector("summary").children[2].textContent).join();
const enter = (id, value) => {
  document.getElementById(id).value = value;
  document.getElementById(id).dispatchEvent(new Event("input"));
  return shown();
};
const sort = () => (document.querySelectorAll(".row button")[2].click(), shown());
const gravest = shown();
document.title = [gravest, enter("class", "refusal"), enter("class", "") == gravest, enter("finding", "known"),
                  enter("finding", "new") == gravest, sort(), sort(), enter("verdict", "wrong-result"), enter("search", "0X1234"),
                  performance.getEntriesByType("resource").length].join(" ");
</script>
EOF
sandbox=
[ "$(id -u)" -ne 0 ] || sandbox=--no-sandbox
chromium --headless $sandbox --disable-gpu --disable-quic --no-first-run --disable-sync \
  --disable-background-networking --disable-component-update --user-data-dir="$scratch/profile" \
  --dump-dom "file://$scratch/page.html" | grep -o '<title>.*</title>' >title
cat title
grep -qx "<title>wrong-result,wrong-result,runtime-error,build-failure build-failure true  true \
build-failure,runtime-error,wrong-result,wrong-result \
wrong-result,wrong-result,runtime-error,build-failure wrong-result,wrong-result wrong-result 0</title>" title

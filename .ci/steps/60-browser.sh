# Type-checks the browser code, and drives the HTML report and the studio in Chromium and Firefox.
command -v chromium >/dev/null || bash .ci/install chromium fonts-liberation
command -v firefox-esr >/dev/null || bash .ci/install firefox-esr
command -v npm >/dev/null || bash .ci/install nodejs npm
./verge --version
npm_config_audit=false npm_config_fund=false .ci/block browser

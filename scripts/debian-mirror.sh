#!/bin/bash
# Prints the Debian mirror that this machine's apt uses.
set -euo pipefail

mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
echo "${mirror:?apt knows no Debian mirror; run apt-get update}"

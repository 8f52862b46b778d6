#!/usr/bin/env bash
# Lays out the image's files, for both tools/image.sh and deploy/Dockerfile.
# Usage: image_root.sh BINARY FOLDER
set -euo pipefail
umask 022

binary=${1:?usage: image_root.sh BINARY FOLDER}
root=${2:?usage: image_root.sh BINARY FOLDER}

install -D -m 0755 "$binary" "$root/scalegate"

# Policy expressions may name a time zone.
mkdir -p "$root/usr/share"
tar -C /usr/share -c --exclude=zoneinfo/{posix,right,localtime} zoneinfo | tar -C "$root/usr/share" -x

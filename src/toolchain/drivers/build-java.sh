#!/bin/sh
# Builds a Java answer whose classes may have any names, and writes the one with `main` to ./main-class.
# Usage: build-java.sh SOURCE [FLAGS FOR javac]...
set -eu
source=$1
shift

# javac insists that a public class lives in a file of its own name.
public=$(tr '\n' ' ' <"$source" |
	sed -nE 's/^([^{]*[^{[:alnum:]_])?public[[:space:]]+((final|abstract)[[:space:]]+)*(class|interface|enum|record)[[:space:]]+([[:alnum:]_$]+).*/\5/p')
if [ -n "$public" ] && [ "$public.java" != "$source" ]; then
	cp "$source" "$public.java"
	source=$public.java
fi
javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xms16m -nowarn -encoding UTF-8 -d . "$@" "$source"

find . -name '*.class' -exec javap -J-Xms16m {} + | awk '
	/\{$/ { for (i = 1; i < NF; i++) if ($i == "class" || $i == "interface") { name = $(i + 1); break } }
	/ void main\(/ { sub(/<.*/, "", name); print name; exit }
' >main-class
if [ ! -s main-class ]; then
	echo "no class has a main method" >&2
	exit 1
fi

# shellcheck shell=bash
# build_module ROOT JDK MODULE[,OTHER...] packages a module that ./verge leaves out, and any others
# that it runs, if a source has changed. Its libraries go to MODULE/target/lib.

build_module() {
  local root=$1 jdk=$2 target=$1/${3%%,*}/target
  if [ ! -f "$target/built" ] ||
    [ -n "$(find "$root"/{,*/}pom.xml "$root"/*/src/main -cnewer "$target/built" -print -quit)" ]; then
    echo "${3%%,*}: building..." >&2
    rm -rf "${target:?}/lib"
    mkdir -p "$target"
    touch "$target/building"
    (cd "$root" && JAVA_HOME=$jdk MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC" \
      ./mvnw -B -q -pl "$3" -am package -Dmaven.test.skip >&2)
    mv "$target/building" "$target/built"
  fi
}

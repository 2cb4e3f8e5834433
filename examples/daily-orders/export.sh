# Writes made-up orders, the same for the same seed: export.sh FOLDER SEED
set -eu
mkdir -p "$1"
RANDOM=$2
for region in eu us apac; do
    for ((order = RANDOM % 200 + 20; order > 0; order--)); do
        echo "$region-$order,$((RANDOM % 9000 + 500))"
    done > "$1/$region.csv"
done
touch "$1/_SUCCESS"

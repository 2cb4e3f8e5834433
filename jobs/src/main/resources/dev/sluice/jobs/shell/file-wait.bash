# Succeeds if something matches the pattern $1, which reads as $2, and outputs what does.

shopt -s nullglob
IFS=
count=0 first= all=
for file in $1; do
    [[ -e $file ]] || continue
    file=${file//\\/\\\\}
    file=${file//\"/\\\"}
    file=${file//$'\t'/\\t}
    file=${file//$'\n'/\\n}
    file=\"${file//[$'\1'-$'\37']/?}\"
    ((count++)) || first=$file
    ((count > 1000)) || all+=,$file
done
if ((count == 0)); then
    echo "Nothing matches $2."
    exit 1
fi
# A list that was cut short would pass for the whole one.
((count > 1000)) && all= || all=", \"files\": [${all#,}]"
echo "{\"file\": $first, \"count\": $count$all}" >"$JOB_OUTPUT_PROP_FILE"

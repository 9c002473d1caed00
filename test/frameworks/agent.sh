# What `restante listen --exec` runs. The words in a message say what to do with it.
message=$(cat)
echo "$message" >>received

case $message in *slowly*) echo 'Thinking.' >&3 && sleep 20 ;; esac
case $message in
  *"ask back"*) echo input-required >"$RESTANTE_STATE_FILE" && echo 'Which parcel do you mean?' ;;
  *"give up"*) echo failed >"$RESTANTE_STATE_FILE" && echo 'The depot is closed.' ;;
  *) echo 'Your parcel arrives on Friday.' ;;
esac

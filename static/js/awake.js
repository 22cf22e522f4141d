// Keeps the screen on. Over plain http there is no wake lock, but a playing video has its effect.
{
  const IS_WEBKIT = navigator.vendor?.startsWith("Apple");
  let wakeLock, video, canvas, silence;

  // Chrome and Firefox let the screen sleep over a muted file, but not over a live picture.
  const film = (...sounds) => {
    if (!video) {
      canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
      video = Object.assign(document.createElement("video"), { id: "awake" });
      video.playsInline = video.disablePictureInPicture = video.disableRemotePlayback = true;
      video.setAttribute("aria-hidden", "true");
      document.body.append(video);
    }
    const picture = canvas.getContext("2d"); // Firefox captures no canvas that has no context yet.
    video.srcObject = new MediaStream([...canvas.captureStream().getTracks(), ...sounds]);
    video.muted = !sounds.length;
    picture.fillRect(0, 0, 16, 16); // A stream starts with its first picture.
  };

  // WebKit wants a sound track too, and plays one only after a tap.
  const addSilence = () => {
    if (silence) return silence.context.resume();
    if (navigator.audioSession) navigator.audioSession.type = "ambient"; // Music plays on.
    silence = new AudioContext().createMediaStreamDestination();
    film(...silence.stream.getTracks());
  };

  const play = (tapped) => {
    if (IS_WEBKIT && tapped) addSilence();
    if (!IS_WEBKIT && !video) film();
    if (video?.paused) video.play().catch(() => {}); // If it is refused, the next tap tries again.
  };

  const stayAwake = async ({ type }) => {
    if (document.hidden) return video?.pause();
    if (!navigator.wakeLock) return play(type === "click");
    if (wakeLock?.released === false) return;
    wakeLock = await navigator.wakeLock.request("screen").catch(() => undefined);
  };

  document.addEventListener("click", stayAwake);
  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("load", stayAwake);
}

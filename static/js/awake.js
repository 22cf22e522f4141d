// Keeps the screen on. Over plain http there is no wake lock, but a playing video has its effect.
{
  const IS_WEBKIT = navigator.vendor?.startsWith("Apple");
  const STALLED_MS = 2000;
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const video = Object.assign(document.createElement("video"), { id: "awake", playsInline: true });
  video.disablePictureInPicture = video.disableRemotePlayback = true;
  video.setAttribute("aria-hidden", "true");
  let wakeLock, silence, stallTimer;

  // Chrome and Firefox let the screen sleep over a muted file, but not over a live picture.
  const film = () => {
    const picture = canvas.getContext("2d"); // Firefox captures no canvas that has no context yet.
    const streams = [canvas.captureStream(), silence?.stream];
    video.srcObject = new MediaStream(streams.flatMap((stream) => stream?.getTracks() ?? []));
    video.muted = !silence;
    picture.fillRect(0, 0, 16, 16); // A stream starts with its first picture.
    if (!video.isConnected) document.body.append(video);
  };

  const play = () => {
    if (document.hidden) return;
    if (!video.readyState) film();
    video.play().catch(() => {}); // If it is refused, the next tap tries again.
    // Now and then WebKit's player misses the start of a stream, and waits for ever.
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => !video.paused && !video.readyState && play(), STALLED_MS);
  };

  // WebKit wants a sound track too, and plays one only after a tap.
  const makeSilence = () => {
    if (navigator.audioSession) navigator.audioSession.type = "ambient"; // Music plays on.
    silence ??= new AudioContext().createMediaStreamDestination();
    silence.context.resume().catch(() => {});
  };

  const stayAwake = async ({ type }) => {
    if (document.hidden) return video.pause();
    if (!navigator.wakeLock) {
      if (IS_WEBKIT && type === "click") makeSilence();
      if (video.paused && (silence || !IS_WEBKIT)) play();
    } else if (wakeLock?.released !== false) {
      wakeLock = await navigator.wakeLock.request("screen").catch(() => undefined);
    }
  };

  document.addEventListener("click", stayAwake);
  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("load", stayAwake);
}

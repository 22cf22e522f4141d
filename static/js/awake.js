// Keeps the screen on. Over plain http there is no wake lock, but a playing video has its effect.
{
  let wakeLock, video, canvas;

  // Browsers let the screen sleep over a muted file, but not over what could be a video call.
  const play = () => {
    if (!video) {
      canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
      video = Object.assign(document.createElement("video"), { id: "awake", muted: true });
      video.playsInline = video.disablePictureInPicture = video.disableRemotePlayback = true;
      video.setAttribute("aria-hidden", "true");
      canvas.getContext("2d"); // Firefox captures no canvas that has no context yet.
      video.srcObject = canvas.captureStream();
      document.body.append(video);
    }
    if (!video.paused) return;
    canvas.getContext("2d").fillRect(0, 0, 16, 16); // A stream starts with its first picture.
    video.play().catch(() => {}); // A phone that saves power wants a tap first.
  };

  const stayAwake = async () => {
    if (document.hidden) return video?.pause();
    if (!navigator.wakeLock) return play();
    if (wakeLock?.released === false) return;
    wakeLock = await navigator.wakeLock.request("screen").catch(() => undefined);
  };

  document.addEventListener("click", stayAwake);
  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("load", stayAwake);
}

// Sends the camera as small JPEG pictures. Returns a function that releases it.

import { byId } from "../dom.js";

const PICTURES_PER_S = 10;
const LONGER_SIDE = 640;

export async function startCamera(line, onEnded) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "user", width: LONGER_SIDE } });
  for (const track of stream.getTracks()) track.onended = onEnded;
  const video = Object.assign(byId("preview"), { srcObject: stream, hidden: false, autoplay: true });
  const canvas = document.createElement("canvas");
  const ready = () => !line.backlog();

  const timer = setInterval(() => {
    if (!ready() || !video.videoWidth) return;
    const scale = Math.min(1, LONGER_SIDE / Math.max(video.videoWidth, video.videoHeight));
    Object.assign(canvas, { width: scale * video.videoWidth, height: scale * video.videoHeight });
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((picture) => picture && ready() && line.send(picture), "image/jpeg", 0.8);
  }, 1000 / PICTURES_PER_S);

  return () => {
    clearInterval(timer);
    for (const track of stream.getTracks()) track.stop();
    Object.assign(video, { srcObject: null, hidden: true });
  };
}

// Sends the microphone at its own rate. Returns a function that releases it.

const MAX_BACKLOG_BYTES = 256 * 1024;

export async function startMicrophone(line, onEnded) {
  // Mien reads arousal from loudness and tone, so the browser must not even them out.
  const audio = { channelCount: 1, echoCancellation: true, autoGainControl: false, noiseSuppression: false };
  const context = new AudioContext();
  await context.audioWorklet.addModule(new URL("capture.js", import.meta.url));
  const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch((error) => {
    context.close();
    throw error;
  });
  for (const track of stream.getTracks()) track.onended = onEnded;
  const capture = new AudioWorkletNode(context, "capture", { numberOfOutputs: 0 });
  capture.port.onmessage = ({ data }) => {
    if (line.backlog() < MAX_BACKLOG_BYTES) line.send(data);
  };
  context.createMediaStreamSource(stream).connect(capture);

  return () => {
    for (const track of stream.getTracks()) track.stop();
    context.close();
  };
}
